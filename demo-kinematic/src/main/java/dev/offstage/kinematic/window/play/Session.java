package dev.offstage.kinematic.window.play;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.Counters;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One sitting at a game. Whatever the player asks for that cannot be done becomes a notice, and the game goes on. */
public final class Session {
    private static final int LONGEST_LIST = 3;
    private static final String NOT_CHANGED = "Not changed: ";
    private static final String NOT_RELOADED = "The map was not reloaded: ";

    private final Game game;
    private final Selection selection;
    private final @Nullable Path worldFile;
    private final Path saveFile;
    private final Transport transport;
    private final Notices notices = new Notices();
    private final Meter meter = new Meter();
    private final NavigableMap<Long, String> marks = new TreeMap<>();
    private final DigestReader digests;
    private final Prompts prompts;
    private final Following following;
    private final Goal goal;
    private final Standstills standstills;
    private Looks looks;
    private MapWatcher watcher;
    private int revision;

    /**
     * Starts a game with history.
     *
     * @param worldFile to read again when a map is saved; null for a world that has none
     * @param saveFile for quick saves
     */
    public Session(TiledWorld world, @Nullable Path worldFile, Path saveFile) {
        this(world.plan(), worldFile, worldFile == null ? List.of() : world.files(), saveFile);
    }

    public Session(WorldPlan plan, Path saveFile) {
        this(plan, null, List.of(), saveFile);
    }

    private Session(WorldPlan plan, @Nullable Path worldFile, List<Path> files, Path saveFile) {
        this.worldFile = worldFile;
        this.saveFile = saveFile;
        game = Game.builder(plan).history(true).build();
        selection = new Selection(game);
        watcher = new MapWatcher(files);
        transport = new Transport(game.timeline(), () -> attempt(this::tick));
        digests = new DigestReader(game);
        following = new Following(game, selection, notices);
        goal = new Goal(game, notices);
        standstills = new Standstills(game, this::revision);
        prompts = new Prompts(game, transport);
        looks = new Looks(game);
    }

    /** Plays a script at once. Unlike a player's slip, a bad line throws {@link BadInputException}. */
    public void play(Script script) {
        script.play(this::carryOut);
    }

    /** Lets real time pass. */
    public void advance(double seconds) {
        notices.advance(seconds);
        attempt(() -> transport.advance(seconds));
        if (worldFile != null && watcher.poll(seconds)) {
            Path file = worldFile;
            attempt(NOT_RELOADED, () -> reload(file));
        }
        if (room() < 0 && game.focus() != null) { // A rewind, a load or an edited map took it away.
            focus(game.rooms().all()[0]);
        }
        following.advance();
        digests.advance(seconds, transport.playhead().isPaused(), revision);
        goal.advance(revision);
        prompts.observe();
    }

    /** Carries out a command of the player's, and says whether that worked. */
    public boolean apply(Command command) {
        return attempt(() -> carryOut(command));
    }

    /** As {@link #apply(Command)}, for a command that is made from typed text. Success takes down earlier refusals. */
    public boolean enter(Supplier<Command> command) {
        notices.withdraw(NOT_CHANGED);
        return attempt(NOT_CHANGED, () -> carryOut(command.get()));
    }

    /** Runs something that may refuse the player's input, and says whether it worked. */
    public boolean attempt(Runnable action) {
        return attempt("", action);
    }

    /** Makes this moment the present, which undoes every later edit, and plays on. */
    public void dropFuture() {
        if (game.timeline().isInPast()) {
            transport.playhead().dropFuture();
            transport.playhead().setPaused(false);
            marks.tailMap(game.tick(), false).clear();
            selection.forgetIfAbsent();
            revision++;
        }
    }

    public void quickSave() {
        if (attempt("Not saved: ", () -> carryOut(new Command.Save(saveFile)))) {
            notices.tell("Saved tick " + game.tick() + " to " + saveFile);
        }
    }

    public void quickLoad() {
        if (attempt("Not loaded: ", () -> carryOut(new Command.Load(saveFile)))) {
            notices.tell("Loaded tick " + game.tick() + " from " + saveFile);
        }
    }

    public void focus(int room) {
        following.stop();
        apply(new Command.Focus(game.rooms().name(room)));
    }

    /** Applies the maps as they were last read, to a past that had an earlier version of them. */
    public void applyMaps() {
        long newest = game.timeline().newest();
        attempt(() -> {
            notices.tell("Map applied: " + brief(game.reload(game.plan())));
            mark("map reloaded", newest);
        });
    }

    public void toggleAllReal() {
        apply(new Command.SetDetail(game.detail() == Detail.REAL ? Detail.AUTO : Detail.REAL));
    }

    /** The entity of the room in focus, or -1. */
    public int room() {
        String name = game.focus();
        return name == null ? -1 : game.rooms().find(name);
    }

    public Selection selection() {
        return selection;
    }

    /** The last edit of each tick that has one, as a line of a script. */
    public NavigableMap<Long, String> marks() {
        return Collections.unmodifiableNavigableMap(marks);
    }

    /** Counts edits, loads and reloads: what was worked out for a tick holds only while this stays the same. */
    public int revision() {
        return revision;
    }

    public Game game() {
        return game;
    }

    public Transport transport() {
        return transport;
    }

    public Notices notices() {
        return notices;
    }

    public Following following() {
        return following;
    }

    public Goal goal() {
        return goal;
    }

    public Standstills standstills() {
        return standstills;
    }

    public DigestReader digests() {
        return digests;
    }

    public Prompts prompts() {
        return prompts;
    }

    public Looks looks() {
        return looks;
    }

    public Meter meter() {
        return meter;
    }

    private boolean attempt(String prefix, Runnable action) {
        try {
            action.run();
            return true;
        } catch (BadInputException | OffstageException e) {
            notices.complain(prefix + e.getMessage());
            return false;
        }
    }

    private void carryOut(Command command) {
        if (command instanceof Command.Run run) {
            for (int i = 0; i < run.ticks(); i++) {
                tick();
            }
        } else if (command instanceof Command.Load load) {
            load(load.file());
        } else if (command instanceof Command.Edit) {
            long newest = game.timeline().newest();
            game.apply(command);
            mark(command.toString(), newest);
        } else {
            game.apply(command);
        }
    }

    private void load(Path file) {
        List<String> notes = game.load(file);
        marks.clear();
        following.stop();
        selection.set(-1);
        looks = new Looks(game);
        revision++;
        if (!notes.isEmpty()) {
            notices.tell("Not as it was saved: " + brief(notes));
        }
    }

    private void reload(Path file) {
        TiledWorld edited = TiledWorld.read(file);
        long newest = game.timeline().newest();
        List<String> changes = game.reload(edited.plan());
        watcher = new MapWatcher(edited.files());
        notices.withdraw(NOT_RELOADED);
        if (changes.isEmpty()) {
            notices.tell("Map reloaded: nothing in the factory has changed");
        } else {
            mark("map reloaded", newest);
            notices.tell("Map reloaded: " + brief(changes));
        }
        if (!edited.warnings().isEmpty()) {
            notices.complain(brief(edited.warnings()));
        }
    }

    private void mark(String edit, long formerNewest) {
        marks.tailMap(game.tick(), false).clear();
        marks.put(game.tick(), edit);
        revision++;
        if (formerNewest > game.tick()) {
            selection.forgetIfAbsent();
            notices.tell(
                    "You changed the past: %d ticks of the future are replaced".formatted(formerNewest - game.tick()));
        }
    }

    private void tick() {
        marks.tailMap(game.tick(), false).clear();
        Counters before = game.flights().counters();
        long start = System.nanoTime();
        game.step();
        meter.add(System.nanoTime() - start, before, game.flights().counters(), game.detail() == Detail.REAL);
    }

    private static String brief(List<String> lines) {
        return lines.size() <= LONGEST_LIST
                ? String.join("; ", lines)
                : String.join("; ", lines.subList(0, LONGEST_LIST)) + "; and " + (lines.size() - LONGEST_LIST)
                        + " more";
    }
}
