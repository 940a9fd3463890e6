package dev.offstage.kinematic.window.play;

import dev.offstage.OffstageException;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Recorder;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that a player writes: the quick save, and beside it and named after it, autosaves and replays. */
public final class GameFiles {
    private static final String BEFORE_LOAD = ".before-load.sav";
    private static final String BEFORE_OPEN = ".before-open.sav";

    /** A game that was loaded or opened, and only watched for fewer ticks than this, is not worth going back to. */
    private static final int GLANCE_TICKS = 3600;

    private final Game game;
    private final Notices notices;
    private final BiConsumer<Path, Runnable> load;
    private final IntSupplier revision;
    private final Path quickSave;
    private final Autosave autosave;
    private @Nullable Recorder recorder;
    private boolean failureShown;
    private boolean canTakeBack;

    /** The revision that the last load began, or -1 if that took a load back. */
    private int loadedRevision = -1;

    /** Starts a new game in the world of the game that this one was opened in place of. */
    private @Nullable Supplier<Session> formerWorld;

    private long openedAt;

    /** Whether the player went back to this game. */
    private boolean resumed;

    /** @param load as {@link Game#load(Path, Runnable)} */
    GameFiles(Game game, Notices notices, BiConsumer<Path, Runnable> load, IntSupplier revision, Path quickSave) {
        this.game = game;
        this.notices = notices;
        this.load = load;
        this.revision = revision;
        this.quickSave = quickSave;
        autosave = new Autosave(game, notices, revision, beside(".autosaves"), beside(".auto-earlier.sav"));
    }

    public void quickSave() {
        if (notices.attempt("Not saved: ", () -> game.apply(new Command.Save(quickSave)))) {
            notices.tell("Saved tick " + game.tick() + " to " + quickSave);
        }
    }

    public void quickLoad() {
        load(quickSave);
    }

    /**
     * Loads a save, and keeps the game that it replaces for {@link #takeBackLoad}, or refuses if it cannot. Loads in a
     * row count as one, so that a second press of the key does not cost the player that game.
     */
    public void load(Path file) {
        boolean inARow = canTakeBack && isGlance(loadedRevision, game.timeline().oldest());
        if (replaceWith(file, !inARow)) {
            loadedRevision = revision.getAsInt();
        }
    }

    public boolean canTakeBackLoad() {
        return canTakeBack;
    }

    /** Goes back to the game that the last load replaced. That is a load too, so it can be taken back in turn. */
    public void takeBackLoad() {
        if (replaceWith(beside(BEFORE_LOAD), true)) {
            loadedRevision = -1;
        }
    }

    public boolean canGoBack() {
        return formerWorld != null;
    }

    /** The game that this one was opened in place of, in its own world. Throws {@link BadInputException} if its file is gone. */
    public Session goBack() {
        Session former = Objects.requireNonNull(formerWorld).get();
        former.files().load.accept(beside(BEFORE_OPEN), () -> {});
        former.files().resumed = true;
        former.files().autosave.saveEvenIfUnchanged();
        former.prompts().dismiss();
        return former;
    }

    /** Writes the session so far, under a number that no earlier replay has. */
    public void saveReplay() {
        Path file = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> beside("-" + number + ".replay"))
                .filter(candidate -> !Files.exists(candidate))
                .findFirst()
                .orElseThrow();
        if (notices.attempt("No replay was saved: ", () -> game.writeReplay(file))) {
            notices.tell("Saved " + file + ". The menu opens it.");
        }
    }

    /** Makes other sessions with the same files. */
    public NewSessions newSessions() {
        return new NewSessions(quickSave);
    }

    public Autosave autosave() {
        return autosave;
    }

    /** Writes a replay from now until the session ends. Throws {@link BadInputException} if it cannot be started. */
    public void record(Path file) {
        recorder = game.record(file);
    }

    void advance(double seconds) {
        autosave.advance(seconds);
        if (recorder != null && !failureShown) {
            recorder.failure().ifPresent(why -> {
                failureShown = true;
                notices.complain("The recording has stopped: " + why);
            });
        }
    }

    void finish() {
        try {
            endRecording();
        } finally {
            autosave.finish();
        }
    }

    void endRecording() {
        Recorder ending = recorder;
        recorder = null;
        if (ending != null) {
            ending.close();
        }
    }

    /**
     * Saves this game, and gives the next session a way back to it. A game that was opened and only glanced at passes on
     * its own way back, so that looking through several replays does not cost the player the game before them.
     *
     * @param thisWorld starts a new game with this one's maps
     */
    void handOverTo(GameFiles next, Supplier<Session> thisWorld) {
        saveFirst(autosave::finish);
        if (formerWorld == null || next.resumed || !isGlance(0, openedAt)) {
            keep(BEFORE_OPEN);
            next.formerWorld = thisWorld;
        } else {
            next.formerWorld = formerWorld;
        }
        next.openedAt = next.game.timeline().newest();
        next.notices.tell("The menu can go back to the game before");
    }

    /** Whether nothing was changed since a revision, and little was played since a tick. */
    private boolean isGlance(int sinceRevision, long sinceTick) {
        return revision.getAsInt() == sinceRevision && game.timeline().newest() - sinceTick < GLANCE_TICKS;
    }

    private boolean replaceWith(Path file, boolean keepReplaced) {
        return notices.attempt("Not loaded: ", () -> {
            load.accept(file, () -> {
                if (keepReplaced) {
                    keep(BEFORE_LOAD);
                    canTakeBack = true;
                }
            });
            notices.tell("Loaded tick " + game.tick() + " from " + file + ". The menu can take the load back.");
        });
    }

    private void keep(String ending) {
        saveFirst(() -> game.capturePresent().writeTo(beside(ending)));
    }

    private static void saveFirst(Runnable save) {
        try {
            save.run();
        } catch (BadInputException | OffstageException e) {
            throw new BadInputException(
                    "this game would be lost. " + e.getMessage() + " Once that file can be written, try again.", e);
        }
    }

    private Path beside(String ending) {
        return Path.of(quickSave.toString().replaceFirst("\\.sav$", "") + ending);
    }
}
