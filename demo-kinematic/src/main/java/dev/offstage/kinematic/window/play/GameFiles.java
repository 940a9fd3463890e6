package dev.offstage.kinematic.window.play;

import dev.offstage.history.save.Capture;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Recorder;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that a player writes: the quick save, and beside it and named after it, autosaves and replays. */
public final class GameFiles {
    private static final String BEFORE_LOAD = ".before-load.sav";

    /** A game that was loaded, and only watched for fewer ticks than this, is not worth going back to. */
    private static final int GLANCE_TICKS = 3600;

    private final Game game;
    private final Notices notices;
    private final Consumer<Command> carryOut;
    private final IntSupplier revision;
    private final Path quickSave;
    private final Autosave autosave;
    private @Nullable Recorder recorder;
    private boolean failureShown;
    private boolean canTakeBack;

    /** The revision that the last load began, or -1 if that took a load back. */
    private int loadedRevision = -1;

    GameFiles(Game game, Notices notices, Consumer<Command> carryOut, IntSupplier revision, Path quickSave) {
        this.game = game;
        this.notices = notices;
        this.carryOut = carryOut;
        this.revision = revision;
        this.quickSave = quickSave;
        autosave = new Autosave(game, notices, revision, beside(".autosaves"), beside(".auto-earlier.sav"));
    }

    public void quickSave() {
        if (notices.attempt("Not saved: ", () -> carryOut.accept(new Command.Save(quickSave)))) {
            notices.tell("Saved tick " + game.tick() + " to " + quickSave);
        }
    }

    public void quickLoad() {
        load(quickSave);
    }

    /**
     * Loads a save, and keeps the game that it replaces for {@link #takeBackLoad}. Loads in a row count as one, so that
     * a second press of the key does not cost the player that game.
     */
    public void load(Path file) {
        boolean inARow = canTakeBack
                && revision.getAsInt() == loadedRevision
                && game.timeline().newest() - game.timeline().oldest() < GLANCE_TICKS;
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
            if (recorder != null) {
                recorder.close();
            }
        } finally {
            recorder = null;
            autosave.finish();
        }
    }

    private boolean replaceWith(Path file, boolean keepReplaced) {
        return notices.attempt("Not loaded: ", () -> {
            Capture replaced = keepReplaced ? game.capturePresent() : null;
            carryOut.accept(new Command.Load(file));
            if (replaced != null) {
                canTakeBack =
                        notices.attempt("The load cannot be taken back: ", () -> replaced.writeTo(beside(BEFORE_LOAD)));
            }
            notices.tell("Loaded tick " + game.tick() + " from " + file
                    + (canTakeBack ? ". The menu can take the load back." : ""));
        });
    }

    private Path beside(String ending) {
        return Path.of(quickSave.toString().replaceFirst("\\.sav$", "") + ending);
    }
}
