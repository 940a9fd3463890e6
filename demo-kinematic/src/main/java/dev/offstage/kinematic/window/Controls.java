package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.TextInput;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.Tool;
import dev.offstage.kinematic.window.stage.Workbench;
import java.util.BitSet;
import java.util.List;

/**
 * The keyboard and the mouse. Letters and signs are taken as typed, so that they are where the player's layout has them,
 * and repeat when held.
 */
final class Controls extends InputAdapter {
    private static final int LONG_STEP = 10;
    private static final double TURN = 15;
    private static final double FINE_TURN = 1;
    private static final List<Tool> TOOLS = List.of(Tool.values());

    private final Screen screen;
    private final Session session;
    private final Workbench workbench;
    private final TextInput input;

    /** By the order of events, which asking the keyboard would not keep when a frame is slow. */
    private final BitSet down = new BitSet();

    /** Whether the key that went down last has yet to type a character, which is then no repeat. */
    private boolean fresh;

    /** Whether that key went down in a text field. The repeats of the key that opened a dialog do not belong there. */
    private boolean typing;

    Controls(Screen screen) {
        this.screen = screen;
        session = screen.session;
        workbench = screen.stage.workbench();
        input = screen.input;
    }

    @Override
    public boolean keyDown(int key) {
        down.set(key);
        fresh = true;
        typing = input.isActive();
        if (screen.hurryOpening()) {
            fresh = false;
        } else if (screen.isBusy()) {
            if (key == Keys.ESCAPE) {
                session.sleeper().wake();
            }
        } else if (key == Keys.ESCAPE) {
            escape();
        } else if (typing) {
            type(key);
        } else if (screen.form.isOpen()) {
            fresh = false;
        } else if (isControlDown()) {
            fresh = false;
            shortcut(Display.letter(key));
        } else if (key >= Keys.NUM_1 && key < Keys.NUM_1 + TOOLS.size()) {
            workbench.use(TOOLS.get(key - Keys.NUM_1));
        } else {
            press(key);
        }
        return true;
    }

    private void type(int key) {
        switch (key) {
            case Keys.ENTER, Keys.NUMPAD_ENTER -> input.submit();
            case Keys.TAB -> input.tab(isShiftDown() ? -1 : 1);
            default -> input.keys().keyDown(key);
        }
    }

    private void shortcut(char letter) {
        if (letter == 'y' || (letter == 'z' && isShiftDown())) {
            session.redo();
        } else if (letter == 'z') {
            session.undo();
        }
    }

    private void press(int key) {
        boolean enter = key == Keys.ENTER || key == Keys.NUMPAD_ENTER;
        if ((enter || key == Keys.R || key == Keys.SPACE) && screen.closeSheet() && key != Keys.R) {
            return;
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
            case Keys.FORWARD_DEL, Keys.BACKSPACE -> workbench.selected().remove();
            case Keys.F1 -> screen.toggle(screen.help);
            case Keys.F5 -> session.files().quickSave();
            case Keys.F6 -> screen.saveReplay();
            case Keys.F9 -> session.files().quickLoad();
            default -> {}
        }
    }

    @Override
    public boolean keyUp(int key) {
        down.clear(key);
        input.keys().keyUp(key);
        if (key == Keys.R) {
            session.transport().rewind(false);
        }
        return true;
    }

    @Override
    public boolean keyTyped(char character) {
        if (screen.isBusy()) {
            return true;
        }
        if (!typing && !input.isActive() && !screen.form.isOpen()) {
            command(Character.toLowerCase(character));
        } else if ((typing || down.isEmpty()) && character != '\n' && character != '\r' && character != '\t') {
            input.keys().keyTyped(character);
        }
        fresh = false;
        return true;
    }

    private void command(char character) {
        switch (character) {
            case ',' -> session.transport().step(-1);
            case '.' -> session.transport().step(1);
            case '<' -> session.transport().step(-LONG_STEP);
            case '>' -> session.transport().step(LONG_STEP);
            default -> {}
        }
        switch (fresh ? character : 0) {
            case '-', '_' -> session.transport().shift(-1);
            case '+', '=' -> session.transport().shift(1);
            case '[' -> workbench.selected().turn(-TURN);
            case ']' -> workbench.selected().turn(TURN);
            case '{' -> workbench.selected().turn(-FINE_TURN);
            case '}' -> workbench.selected().turn(FINE_TURN);
            case 'a' -> session.toggleAllReal();
            case 'c' -> screen.compare();
            case 'e' -> workbench.selected().changeRecipe();
            case 'f' -> session.following().toggle();
            case 'g' -> screen.toggle(screen.goal);
            case 'h', '?' -> screen.toggle(screen.help);
            case 'm' -> screen.toggleLargeMap();
            case 's' -> screen.sleep();
            case 'n' -> screen.sounds.toggleMute();
            default -> {}
        }
    }

    /** Command counts, for macOS. Control with Alt is how Windows reports AltGr, which types. */
    private boolean isControlDown() {
        return (down.get(Keys.CONTROL_LEFT) || down.get(Keys.CONTROL_RIGHT) || down.get(Keys.SYM))
                && !down.get(Keys.ALT_RIGHT);
    }

    private boolean isShiftDown() {
        return down.get(Keys.SHIFT_LEFT) || down.get(Keys.SHIFT_RIGHT);
    }

    @Override
    public boolean touchDown(int x, int y, int finger, int button) {
        mouseMoved(x, y);
        if (button == Buttons.LEFT || button == Buttons.RIGHT) {
            input.beforePress();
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
        double scale = new Panes(Gdx.graphics.getWidth(), Gdx.graphics.getHeight()).scale();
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
            input.cancel();
        } else if (input.isActive()) {
            input.cancel();
            screen.closeSheet();
        } else if (!screen.closeSheet()
                && !screen.pointer.cancel()
                && !workbench.cancel()
                && !session.following().stop()) {
            if (screen.isLargeMapOpen()) {
                screen.toggleLargeMap();
            } else {
                workbench.use(Tool.AIM);
                session.selection().set(-1);
            }
        }
    }

    private void walk(int dx, int dy) {
        int room = session.room() < 0 ? session.game().rooms().all()[0] : screen.atlas.next(session.room(), dx, dy);
        if (room >= 0) {
            session.focus(room);
        }
    }
}
