package dev.offstage.kinematic.window.play;

import dev.offstage.OffstageException;
import dev.offstage.history.save.Autosaves;
import dev.offstage.history.save.Capture;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves the present now and then, on another thread, and once more at the end. The last few stay. The first of a
 * session copies the last session's newest aside, so that starting a game does not cost the player the one before.
 */
public final class Autosave {
    private static final int KEPT = 5;
    private static final String FAILED = "Not autosaved: ";

    private record Moment(long tick, int revision) {}

    private final Game game;
    private final Notices notices;
    private final IntSupplier revision;
    private final Path folder;
    private final Autosaves slots;
    private Path earlier;
    private double interval = Double.POSITIVE_INFINITY;
    private double waited;
    private int firstRevision;
    private boolean begun;
    private boolean evenIfUnchanged;
    private @Nullable Moment saved;
    private @Nullable CompletableFuture<?> writing;

    Autosave(Game game, Notices notices, IntSupplier revision, Path folder, Path earlier) {
        this.game = game;
        this.revision = revision;
        this.notices = notices;
        this.folder = folder;
        slots = Game.autosaves(folder, KEPT);
        this.earlier = earlier;
    }

    /** Turns it on. The edits so far, as of a script or a replay, are not the player's. */
    public void every(double seconds) {
        interval = seconds;
        firstRevision = revision.getAsInt();
        if (!slots.list().isEmpty()) {
            notices.tell("To go on with your last game, load its autosave from the menu");
        }
    }

    /** The folder, from which the newest whole autosave loads, once this session has written one. Otherwise null. */
    public @Nullable Path latest() {
        return begun && !slots.list().isEmpty() ? folder : null;
    }

    /** What to load for the last session's newest autosave, or null. */
    public @Nullable Path ofLastSession() {
        if (!begun && !slots.list().isEmpty()) {
            return folder;
        }
        return Files.exists(earlier) ? earlier : null;
    }

    /** For a game that holds the player's work from its start. */
    void saveEvenIfUnchanged() {
        evenIfUnchanged = true;
    }

    void advance(double seconds) {
        waited += seconds;
        if (writing != null && writing.isDone()) {
            notices.attempt(FAILED, this::await);
        }
        if (waited >= interval && writing == null && !game.timeline().isInPast()) {
            waited = 0;
            notices.attempt(FAILED, this::begin);
        }
    }

    /** Saves the present and waits for that, unless nothing was changed in a session too short for an autosave. */
    void finish() {
        await();
        boolean changed = revision.getAsInt() != firstRevision;
        if (Double.isFinite(interval) && (begun || changed || evenIfUnchanged)) {
            game.timeline().seek(game.timeline().newest());
            begin();
            await();
        }
    }

    private void begin() {
        Moment now = new Moment(game.tick(), revision.getAsInt());
        if (!now.equals(saved)) {
            if (!begun) {
                notices.attempt(
                        "Your last game was not set aside: ",
                        () -> slots.readNewest().ifPresent(this::setAside));
                begun = true;
            }
            writing = slots.saveInBackground(game.world());
            saved = now;
        }
    }

    /** The folder will do as well: if that cannot be written either, no autosave pushes the last game out. */
    private void setAside(Capture last) {
        try {
            last.writeTo(earlier);
        } catch (OffstageException e) {
            earlier = folder.resolve("earlier.sav");
            last.writeTo(earlier);
        }
    }

    private void await() {
        CompletableFuture<?> pending = writing;
        writing = null;
        try {
            if (pending != null) {
                pending.join();
            }
        } catch (CompletionException e) {
            saved = null;
            throw new BadInputException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        }
    }
}
