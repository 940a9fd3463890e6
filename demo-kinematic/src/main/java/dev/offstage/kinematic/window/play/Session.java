package dev.offstage.kinematic.window.play;

import dev.offstage.fidelity.Counters;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A game and its player. Whatever the player asks for that cannot be done becomes a notice, and the game goes on. */
public final class Session implements AutoCloseable {
    private static final String NOT_CHANGED = "Not changed: ";

    private final Game game;
    private final Notices notices = new Notices();
    private final Meter meter = new Meter();
    private final Selection selection;
    private final Transport transport;
    private final DigestReader digests;
    private final Following following;
    private final Goal goal;
    private final Standstills standstills;
    private final Prompts prompts;
    private final MapReloader maps;
    private final GameFiles files;
    private final Sleeper sleeper;
    private final InspectorPage inspectorPage;
    private Looks looks;
    private @Nullable Proof comparison;
    private int revision;

    /**
     * Takes up a game that has history.
     *
     * @param saveFile for quick saves
     */
    public Session(Game game, Path saveFile) {
        this.game = game;
        selection = new Selection(game);
        transport = new Transport(game.timeline(), game.isLarge(), notices, this::tick);
        digests = new DigestReader(game);
        following = new Following(game, selection, notices);
        goal = new Goal(game, notices);
        standstills = new Standstills(game, this::revision);
        prompts = new Prompts(game, transport);
        maps = new MapReloader(game, notices, this::change);
        files = new GameFiles(game, notices, this::load, this::revision, saveFile);
        sleeper = new Sleeper(game, notices, goal, this::change);
        inspectorPage = new InspectorPage(game);
        looks = new Looks(game);
    }

    /** Starts a new game. */
    public Session(WorldPlan plan, Path saveFile) {
        this(Game.builder(plan).unlimitedHistory().build(), saveFile);
    }

    /**
     * Starts a new game, and follows changes to its maps.
     *
     * @param worldFile to read again when a map is saved; null for a world that has none
     */
    public Session(TiledWorld world, @Nullable Path worldFile, Path saveFile) {
        this(world.plan(), saveFile);
        if (worldFile != null) {
            maps.watch(worldFile, world);
        }
    }

    /** Plays a script at once. Unlike a player's slip, a bad line throws {@link BadInputException}. */
    public void play(Script script) {
        play(script, () -> {});
    }

    void play(Script script, Runnable afterEachLine) {
        script.play(command -> {
            carryOut(command);
            afterEachLine.run();
        });
        goal.advance(revision);
    }

    /** Lets real time pass. */
    public void advance(double seconds) {
        if (sleeper.isAsleep()) {
            sleeper.advance();
            return;
        }
        notices.advance(seconds);
        inspectorPage.advance(move -> attempt(() -> pauseAndMove(move)));
        transport.advance(seconds);
        if (isRewoundInPart()) { // All that follows reads rooms which are not watched.
            game.followRewind();
            following.stop();
            goal.advance(revision);
            prompts.observe();
            return;
        } else if (room() >= 0 && game.timeline().isInPast() && !game.wasWatched(room(), game.tick())) {
            game.logbook().lookInto(game.tick());
        }
        maps.advance(seconds);
        if (room() < 0 && game.focus() != null) { // A rewind, a load or an edited map took it away.
            focus(game.rooms().all()[0]);
        }
        following.advance();
        digests.advance(seconds, transport.playhead().isPaused(), revision);
        goal.advance(revision);
        prompts.observe();
        files.advance(seconds);
    }

    /** Ends the recording, and autosaves. Throws {@link BadInputException} if either cannot be written. */
    @Override
    public void close() {
        files.finish();
        inspectorPage.close();
    }

    /**
     * Closes this session in favour of one that the player opened, which gets a way back to this game. If the game cannot
     * be saved, that is a notice, this session goes on, and the result is false.
     */
    public boolean handOverTo(Session next) {
        if (!notices.attempt("Not opened: ", () -> files.handOverTo(next.files, maps.newGames(files.newSessions())))) {
            return false;
        }
        next.notices.attempt("The recording has failed: ", files::endRecording);
        inspectorPage.close();
        return true;
    }

    /** Carries out a command of the player's, and says whether that worked. */
    public boolean apply(Command command) {
        return attempt(() -> carryOut(command));
    }

    /** As {@link #apply}, for a command that is made from typed text. It takes down earlier refusals of such text. */
    public boolean enter(Supplier<Command> command) {
        notices.withdraw(NOT_CHANGED);
        return notices.attempt(NOT_CHANGED, () -> carryOut(command.get()));
    }

    /** Runs something that may refuse the player's input, and says whether it worked. */
    public boolean attempt(Runnable action) {
        return notices.attempt("", action);
    }

    /** Makes this moment the present, and plays on. What came after it is kept as a branch. */
    public void dropFuture() {
        if (game.timeline().isInPast()) {
            attempt(() -> change(transport.playhead()::dropFuture));
            transport.playhead().setPaused(false);
        }
    }

    public void undo() {
        travel(game.undoable(), new Command.Undo(), "Went back to before: ", "There is no edit to undo");
    }

    public void redo() {
        travel(game.redoable(), new Command.Redo(), "Went on to after: ", "There is no edit to redo");
    }

    public void focus(int room) {
        following.stop();
        apply(new Command.Focus(game.rooms().name(room)));
    }

    /** Runs about the last so many ticks again, with only the room in focus real and with every room real. */
    public Proof compare(int ticks) {
        comparison = game.prove(ticks);
        return comparison;
    }

    /** The last {@link #compare}, which is where every speed-up in the window comes from. */
    public @Nullable Proof comparison() {
        return comparison;
    }

    public void toggleAllReal() {
        apply(new Command.SetDetail(game.detail() == Detail.REAL ? Detail.AUTO : Detail.REAL));
    }

    /** Whether a held rewind has moved only the watched rooms, so that nothing else can be shown. */
    public boolean isRewoundInPart() {
        return game.timeline().isRewoundInPart();
    }

    /** The entity of the room in focus, or -1. */
    public int room() {
        String name = game.focus();
        return name == null ? -1 : game.rooms().find(name);
    }

    /** Counts whatever changes history: what was worked out for a tick holds only while this stays the same. */
    public int revision() {
        return revision;
    }

    public Game game() {
        return game;
    }

    public Selection selection() {
        return selection;
    }

    public Transport transport() {
        return transport;
    }

    public Notices notices() {
        return notices;
    }

    public Meter meter() {
        return meter;
    }

    public DigestReader digests() {
        return digests;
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

    public Prompts prompts() {
        return prompts;
    }

    public MapReloader maps() {
        return maps;
    }

    public GameFiles files() {
        return files;
    }

    public Sleeper sleeper() {
        return sleeper;
    }

    public InspectorPage inspectorPage() {
        return inspectorPage;
    }

    public Looks looks() {
        return looks;
    }

    private void travel(Optional<String> edit, Command command, String done, String impossible) {
        if (edit.isEmpty()) {
            notices.tell(impossible);
        } else if (apply(command)) {
            notices.withdraw("");
            notices.tell(done + edit.get());
        }
    }

    private void pauseAndMove(Runnable move) {
        transport.playhead().setPaused(true);
        move.run();
        following.stop();
        selection.forgetIfAbsent();
        revise();
    }

    private void carryOut(Command command) {
        if (command instanceof Command.Run run) {
            for (int i = 0; i < run.ticks(); i++) {
                tick();
            }
        } else if (command instanceof Command.Load load) {
            load(load.file(), () -> {});
        } else if (command instanceof Command.Edit || command instanceof Command.Sleep) {
            change(() -> game.apply(command));
        } else if (command instanceof Command.Travel && !(command instanceof Command.Rewind)) {
            game.apply(command);
            following.stop();
            selection.forgetIfAbsent();
            revise();
        } else {
            game.apply(command);
        }
    }

    private void load(Path file, Runnable beforeReplacing) {
        WorldPlan before = game.plan();
        List<String> notes = game.load(file, beforeReplacing);
        if (!game.plan().equals(before)) { // The speed-up was another world's.
            comparison = null;
        }
        following.stop();
        selection.set(-1);
        revise();
        if (!notes.isEmpty()) {
            notices.tell("About this save: " + Notices.brief(notes));
        }
    }

    /** Makes a change that replaces the future, if it is made in the past. */
    private void change(Runnable change) {
        boolean wasInPast = game.timeline().isInPast();
        change.run();
        revise();
        if (wasInPast && !game.timeline().isInPast()) {
            selection.forgetIfAbsent();
            notices.tell("You changed the past. The future that it had is kept as a branch, under the timeline.");
        }
    }

    private void revise() {
        revision++;
        game.logbook().replacedFrom(0);
        looks = new Looks(game);
    }

    private void tick() {
        Counters before = game.flights().counters();
        game.step();
        meter.add(game.simulatedNanos(), before, game.flights().counters(), game.detail() == Detail.REAL);
    }
}
