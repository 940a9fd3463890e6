package dev.offstage.kinematic.cli;

/** What each command's {@code --help} says below its options. Picocli wraps the paragraphs, and reads them as format strings. */
final class Help {
    static final String PLAY = """

            With no WORLD, the six built-in rooms lie in a town of generated ones, and a save of the six alone loads \
            into it. With no --script, the factory first runs for up to 25 seconds, so that it is busy and has a past. A \
            --replay holds its own world, and a script goes on from its end. With no display, play prints the report of \
            run, or with --inspect plays on without a window.

            Files, named after --save:
              kinematic.sav              The quick save (F5, F9).
              kinematic-1.replay, ...    The session so far, without its branches (F6).
              kinematic.autosaves/       The last five autosaves.
              kinematic.auto-earlier.sav The newest autosave of the session before.
              kinematic.before-load.sav  The game that the last load replaced. Loads with
                                         no edit and under a minute between count as one.
              kinematic.before-open.sav  The game that another world or a replay replaced.
                                         One that was only glanced at does not count.

            Closing the window, Ctrl+C and SIGTERM all autosave, unless the session ends before its first autosave with \
            no edit, sleep or load. Loading the folder loads the newest autosave that is whole. --record leaves out \
            what was rewound and replaced, and refuses a file that the session needs.

            In the window, H lists the keys. "A tick now" is the median of two seconds of live ticks, without \
            recording. The speed-up is from the last comparison, in which costs within a quarter of each other count as \
            the same. The memo's hit rate covers the last eight seconds. In a world without clocks, the goal counts \
            whatever goes into the first machine that makes nothing.\
            """;

    static final String RUN = """

            A script has one command a line, and # for comments. An OBJECT is room:id or room:name, in double quotes if \
            spaces make it ambiguous. Paths are relative to the working directory.

            Time:
              run TICKS        Advances.
              sleep TICKS      The same, with every room abstract and idle ticks jumped.
              rewind TICKS     Goes back, as far as the start or the last load. A run
                               or an edit then replaces the future, which becomes a branch.
              undo             Goes to just before the last edit.
              redo             Goes to just after the edit that was last undone. Another
                               edit or a branch ends the chance, but running on does not.
              branch NUMBER    Goes to the end of a replaced future; 1 was left last.
              save FILE        Writes the game.
              load FILE        Restores it, follows edited maps and clears the history.

            Edits:
              aim OBJECT ANGLE SPEED
              recipe OBJECT RECIPE       Abandons the work, and stock that is of no use.
              set OBJECT PROPERTY VALUE  As in: set foundry:press ticks 30
              move OBJECT X Y            Puts its centre there.
              turn OBJECT DEGREES        Turns its shape clockwise; its angle stays.
              remove OBJECT
              flick ROOM X Y ANGLE SPEED Pushes the resource that is nearest to a point.
              place ROOM wall|mirror X1 Y1 X2 Y2         Along a line.
              place ROOM door X1 Y1 X2 Y2 [OBJECT]       Open while that machine works.
              place ROOM machine X1 Y1 X2 Y2 RECIPE      Between two corners.
              place ROOM fan X1 Y1 X2 Y2                 Steady, and blowing upwards.
              place ROOM portal X1 Y1 X2 Y2 ROOM X Y     To a new marker at that point.

            What is placed gets ids that count down from -1 in each room. Only rewinding frees an id. A steady fan that \
            is given a period blows for half of it, until you set "on". A rewind keeps the edits of the tick that it \
            reaches. History is kept only if the script needs it, in at most half the heap, and asking for what it does \
            not hold is bad input.

            These change how much is simulated, and never the outcome:
              focus ROOM|none
              pin ROOM auto|real|physics|abstract
              fidelity auto|real|physics|abstract  Focus and pins count only under auto.
              forget                               Empties the memo of legs.

            The JSON has tick, digest, physicsSteps, memo (hits, misses, evictions), levels (rooms that ended real, \
            physics and abstract) and resources. For each resource, produced = consumed + lost + flying + stored. It is \
            produced at launch, and consumed when work on it starts. It is lost if it hits a wall, leaves the world, \
            expires, or is discarded as stock.

            --record makes missing folders, and refuses a file that the session needs.\
            """;

    static final String REPLAY = """

            If a digest differs, it stops there, names the ticks and fields on standard error, and exits with 1. A file \
            that was cut off, as by a crash, plays as far as it is whole, and says so. A damaged file or one of another \
            game is refused.

            --to stops the first time that the session was at that tick, after its edits. A tick that it does not reach, \
            or that a load leaps over, is refused.

            The JSON is that of run, with one more field, replay: verifiedTick is the last tick known to be as recorded, \
            cut says whether the end is missing, and divergence is a sentence or null.\
            """;

    static final String CHECK = """

            A prediction assumes that no machine is full and that resources do not collide. It tries up to nine angles \
            of a spread, doors both shut and open, and six moments in the period of a pulsing fan.

            The JSON has rooms (name, objects, machines, ignored), landings (machine, resource, angle, fate, recipient, \
            room, ticks, doorsOpen), unfed (machine, missing) and warnings. A fate is delivered, splatted, \
            leaves_the_world or never_lands.

            How every command reads Tiled's files:

            Names of classes and properties may be in any letter case, but that of resources matters. A number in a \
            string property is a number. An object's own values win over its template's, those over its tile's, and \
            those over the project's class defaults. Hidden layers count, with the offsets of their groups, and their \
            order has no effect. Objects without an id are numbered as Tiled numbers them.

            The project is the nearest .tiled-project in or above the world's folder, or else the map's. One above is \
            passed over if all of its folders lie elsewhere. A class gives defaults only to what its useAs allows. The \
            object types file of a Tiled 1.8 project is read too.

            The first room has the focus. Where maps overlap, a resource stays in its room until its centre crosses the \
            edge, and then enters the first room that holds it. An infinite map's room is the rectangle that the world \
            gives it, or else the map's size, grown to hold its objects unless it would overlap another. Scripts count \
            from its top left corner. A map with factory objects must be orthogonal. Any other is an empty room, which \
            loses its ragged edge where it reaches into a neighbour.

            A world's patterns match the files beside it in order of name, without hidden ones. They are PCRE, except \
            that (?U), recursion, conditions and branch resets are refused. Files are UTF-8, or what their XML declares. \
            Images are never opened, and a DOCTYPE is never fetched. Outside Windows and macOS, paths that are not ASCII \
            need a UTF-8 locale, such as LC_ALL=C.UTF-8.

            A tile object is a rectangle, anchored bottom left unless its tileset says otherwise. If the tile has \
            collision shapes, resources meet each of those instead, so a fan blows twice as hard where two overlap. \
            Points are left out, as are polylines for a machine, fan or portal. Wall and mirror tiles may be painted in \
            any layer format but Zstandard, and merge into rectangles with ids from 1,000,000,000. Other painted classes \
            are refused.

            A resource ignores the machine or portal that it starts in until it has left. A door is open on each tick \
            after one on which its opener worked. Without its opener a door stays shut, and without its target a portal \
            does nothing. A machine starts work again on the tick of a batch's last launch.

            Limits:
              A file                                      64 MB
              Nested groups, or templates on templates    64
              Rooms                                       20,000
              Objects in a room; points in a shape        10,000
              Cells in a layer that may hold walls        4,096 by 4,096
              A recipe                                    16 resources a side, 1,000 each
              Coordinates and sizes                       100,000,000 px
              Speeds, forces, gravity and angles          1,000,000
              Counts of ticks                             1,000,000,000
              Resources in the air                        100,000, or 20 a machine if more
              Resources in one room with collisions       2,000\
            """;

    static final String VERIFY = """

            The scripts use every command but fidelity. After every tick and command, the game must have the same \
            logical state as an all-real one, and both must account for every resource.

            On a divergence it prints the tick, entity and field as comments, and the shortest script that it can find, \
            so run --script accepts the output. Its "save verify.sav" goes to a temporary file, unless you run the \
            script yourself.\
            """;

    private Help() {}
}
