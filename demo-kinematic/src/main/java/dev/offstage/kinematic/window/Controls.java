package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.Tool;
import java.util.List;

/**
 * The keyboard and the mouse. Letters and signs are taken as typed, so that they are where the player's layout has them,
 * and repeat when held.
 */
final class Controls extends InputAdapter {
    private static final int LONG_STEP = 10;
    private static final List<Tool> TOOLS = List.of(Tool.values());

    private final Screen screen;
    private final Session session;

    /** Whether a key has gone down since the last character, which is then no repeat. */
    private boolean fresh;

    Controls(Screen screen) {
        this.screen = screen;
        session = screen.session;
    }

    @Override
    public boolean keyDown(int key) {
        fresh = true;
        if (key == Keys.ESCAPE) {
            escape();
        } else if (screen.form.isOpen()) {
            if (key == Keys.ENTER || key == Keys.NUMPAD_ENTER) {
                screen.form.submit();
            }
        } else if (key >= Keys.NUM_1 && key < Keys.NUM_1 + TOOLS.size()) {
            screen.stage.workbench().use(TOOLS.get(key - Keys.NUM_1));
        } else {
            press(key);
        }
        return true;
    }

    private void press(int key) {
        if (screen.help.isOpen() && (key == Keys.R || key == Keys.SPACE)) {
            screen.help.toggle();
        }
        switch (key) {
            case Keys.R -> session.transport().rewind(true);
            case Keys.SPACE -> session.transport().togglePause();
            case Keys.LEFT -> walk(-1, 0);
            case Keys.RIGHT -> walk(1, 0);
            case Keys.UP -> walk(0, -1);
            case Keys.DOWN -> walk(0, 1);
            case Keys.HOME -> session.transport().toOldest();
            case Keys.END -> session.transport().toPresent();
            case Keys.ENTER, Keys.NUMPAD_ENTER -> session.dropFuture();
            case Keys.FORWARD_DEL, Keys.BACKSPACE -> screen.stage.workbench().removeSelected();
            case Keys.F1 -> screen.help.toggle();
            case Keys.F5 -> session.quickSave();
            case Keys.F9 -> session.quickLoad();
            default -> {}
        }
    }

    @Override
    public boolean keyUp(int key) {
        if (key == Keys.R) {
            session.transport().rewind(false);
        }
        return true;
    }

    @Override
    public boolean keyTyped(char character) {
        if (!screen.form.isOpen()) {
            command(Character.toLowerCase(character));
        } else if (character == '\b') {
            screen.form.erase();
        } else if (fresh) {
            screen.form.type(character);
        }
        fresh = false;
        return true;
    }

    private void command(char character) {
        switch (character) {
            case ',' -> session.transport().playhead().step(-1);
            case '.' -> session.transport().playhead().step(1);
            case '<' -> session.transport().playhead().step(-LONG_STEP);
            case '>' -> session.transport().playhead().step(LONG_STEP);
            default -> {}
        }
        switch (fresh ? character : 0) {
            case '-', '_' -> session.transport().shift(-1);
            case '+', '=' -> session.transport().shift(1);
            case 'a' -> session.toggleAllReal();
            case 'e' -> screen.stage.workbench().changeSelectedRecipe();
            case 'h', '?' -> screen.help.toggle();
            case 'm' -> screen.largeMapOpen = !screen.largeMapOpen;
            case 'n' -> screen.sounds.toggleMute();
            default -> {}
        }
    }

    @Override
    public boolean touchDown(int x, int y, int finger, int button) {
        mouseMoved(x, y);
        if (button == Buttons.LEFT || button == Buttons.RIGHT) {
            screen.pointer.press(button == Buttons.RIGHT);
        }
        return true;
    }

    @Override
    public boolean touchUp(int x, int y, int finger, int button) {
        mouseMoved(x, y);
        screen.pointer.release();
        return true;
    }

    @Override
    public boolean touchDragged(int x, int y, int finger) {
        return mouseMoved(x, y);
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        double scale = new Layout(Gdx.graphics.getWidth(), Gdx.graphics.getHeight()).scale();
        screen.pointer.move(new Point(x / scale, y / scale));
        return true;
    }

    @Override
    public boolean scrolled(float sideways, float notches) {
        screen.pointer.scroll(notches);
        return true;
    }

    /** Backs out of one thing at a time, the innermost first. */
    private void escape() {
        if (screen.form.isOpen()) {
            screen.form.close();
        } else if (screen.help.isOpen()) {
            screen.help.toggle();
        } else if (screen.largeMapOpen) {
            screen.largeMapOpen = false;
        } else if (!screen.pointer.cancel()) {
            screen.stage.workbench().use(Tool.AIM);
            session.selection().set(-1);
        }
    }

    private void walk(int dx, int dy) {
        int room = session.room() < 0 ? session.game().rooms().all()[0] : screen.atlas.next(session.room(), dx, dy);
        if (room >= 0) {
            session.focus(room);
        }
    }
}
