package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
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
            if (next != null && session.handOverTo(next)) {
                dispose();
                session = next;
                start();
            }
        }
    }

    @Override
    public void dispose() {
        if (screen != null) {
            screen.dispose();
        }
    }
}
