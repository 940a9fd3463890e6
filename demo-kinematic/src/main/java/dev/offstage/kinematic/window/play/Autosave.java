package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves the present now and then, on another thread, and once more at the end. The first save of a sitting moves the
 * last sitting's aside, so that starting a game does not cost the player the one before.
 */
public final class Autosave {
    private static final String FAILED = "Not autosaved: ";

    private record Moment(long tick, int revision) {}

    private final Game game;
    private final Notices notices;
    private final IntSupplier revision;
    private final Path file;
    private final Path earlier;
    private double interval = Double.POSITIVE_INFINITY;
    private double waited;
    private int firstRevision;
    private boolean movedAside;
    private @Nullable Moment saved;
    private @Nullable CompletableFuture<?> writing;

    Autosave(Game game, Notices notices, IntSupplier revision, Path file, Path earlier) {
        this.game = game;
        this.revision = revision;
        this.notices = notices;
        this.file = file;
        this.earlier = earlier;
    }

    /** Turns it on. The edits so far, as of a script or a replay, are not the player's. */
    public void every(double seconds) {
        interval = seconds;
        firstRevision = revision.getAsInt();
        if (Files.exists(file)) {
            notices.tell("To go on with your last game, load its autosave from the menu");
        }
    }

    /** This sitting's newest, or null. */
    public @Nullable Path latest() {
        return movedAside && Files.exists(file) ? file : null;
    }

    /** The last sitting's, or null. */
    public @Nullable Path ofLastSitting() {
        Path kept = !movedAside && Files.exists(file) ? file : earlier;
        return Files.exists(kept) ? kept : null;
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

    /** Saves the present and waits for that, unless nothing was changed in a sitting too short for an autosave. */
    void finish() {
        await();
        boolean edited = revision.getAsInt() != firstRevision && !game.edits().isEmpty();
        if (Double.isFinite(interval) && (movedAside || edited)) {
            game.timeline().seek(game.timeline().newest());
            begin();
            await();
        }
    }

    private void begin() {
        Moment now = new Moment(game.tick(), revision.getAsInt());
        if (!now.equals(saved)) {
            moveAside();
            writing = game.saveInBackground(file);
            saved = now;
        }
    }

    private void moveAside() {
        try {
            if (!movedAside && Files.isRegularFile(file)) {
                Files.move(file, earlier, StandardCopyOption.REPLACE_EXISTING);
            }
            movedAside = true;
        } catch (IOException e) {
            throw BadInputException.of(earlier, e);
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
