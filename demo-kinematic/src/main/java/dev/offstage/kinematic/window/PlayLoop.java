package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.window.play.Session;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows a session frame by frame, and each one that the player opens in its place. */
final class PlayLoop extends Display.Application implements AutoCloseable {
    private final Consumer<Session> prepare;
    private final BooleanSupplier mustEnd;
    private Session session;
    private @Nullable Screen screen;

    PlayLoop(Session first, Consumer<Session> prepare, BooleanSupplier mustEnd) {
        session = first;
        this.prepare = prepare;
        this.mustEnd = mustEnd;
    }

    /** Closes the session on show. Those before it are closed already. */
    @Override
    public void close() {
        session.close();
    }

    @Override
    void start() {
        prepare.accept(session);
        session.selection().showpieceOf(session.room());
        screen = new Screen(session);
        screen.startWithOpening();
        Gdx.input.setInputProcessor(new Controls(screen));
    }

    @Override
    public void render() {
        int width = Gdx.graphics.getBackBufferWidth();
        int height = Gdx.graphics.getBackBufferHeight();
        if (mustEnd.getAsBoolean()) {
            Gdx.app.exit();
        } else if (screen != null && width > 0 && height > 0) {
            screen.advance(Gdx.graphics.getDeltaTime());
            screen.draw(width, height);
            Session next = screen.takeNext();
            if (next != null) {
                changeTo(next);
            }
        }
    }

    @Override
    public void dispose() {
        if (screen != null) {
            screen.dispose();
        }
    }

    /** Stays with the old session if that cannot be autosaved. */
    private void changeTo(Session next) {
        try {
            session.close();
        } catch (BadInputException e) {
            session.notices().complain("Not opened, because this game could not be saved first: " + e.getMessage());
            return;
        }
        dispose();
        session = next;
        start();
    }
}
