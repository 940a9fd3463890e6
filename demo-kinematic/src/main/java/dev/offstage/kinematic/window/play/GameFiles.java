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

    private final Game game;
    private final Notices notices;
    private final Consumer<Command> carryOut;
    private final Path quickSave;
    private final Autosave autosave;
    private @Nullable Recorder recorder;
    private boolean failureShown;
    private boolean canTakeBack;

    GameFiles(Game game, Notices notices, Consumer<Command> carryOut, IntSupplier revision, Path quickSave) {
        this.game = game;
        this.notices = notices;
        this.carryOut = carryOut;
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

    /** Loads a save, and keeps the game that it replaces for {@link #takeBackLoad}. */
    public void load(Path file) {
        notices.attempt("Not loaded: ", () -> {
            Capture replaced = game.capturePresent();
            carryOut.accept(new Command.Load(file));
            canTakeBack =
                    notices.attempt("The load cannot be taken back: ", () -> replaced.writeTo(beside(BEFORE_LOAD)));
            notices.tell("Loaded tick " + game.tick() + " from " + file
                    + (canTakeBack ? ". The menu can take the load back." : ""));
        });
    }

    public boolean canTakeBackLoad() {
        return canTakeBack;
    }

    /** Goes back to the game that the last load replaced. That is a load too, so it can be taken back in turn. */
    public void takeBackLoad() {
        load(beside(BEFORE_LOAD));
    }

    /** Writes the session so far, under a number that no earlier replay has. */
    public void saveReplay() {
        Path file = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> beside("-" + number + ".replay"))
                .filter(candidate -> !Files.exists(candidate))
                .findFirst()
                .orElseThrow();
        if (notices.attempt("No replay was saved: ", () -> game.writeReplay(file))) {
            notices.tell("Saved a replay. To watch it: play --replay " + file);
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

    private Path beside(String ending) {
        return Path.of(quickSave.toString().replaceFirst("\\.sav$", "") + ending);
    }
}
