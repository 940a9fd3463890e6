package dev.offstage.kinematic.window.draw;

import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import com.badlogic.gdx.scenes.scene2d.utils.BaseDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.viewport.ScreenViewport;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text fields. Panels draw theirs afresh on each frame, and one Scene2D {@link TextField} stands in for whichever has
 * the keys, which brings the caret, the selection and the clipboard. Its coordinates are the canvas's pixels.
 */
public final class TextInput implements Disposable {
    private static final int LONGEST_TEXT = 2000;
    private static final double INSET = 7;

    private final Canvas canvas;
    private final Pointer pointer;
    private final Stage stage;
    private final TextField editor;
    private final List<Field> drawn = new ArrayList<>();
    private List<Field> tabOrder = List.of();
    private @Nullable Field editing;
    private Box editingBox = new Box(0, 0, 0, 0);
    private @Nullable String refused;

    public TextInput(Canvas canvas, Pointer pointer) {
        this.canvas = canvas;
        this.pointer = pointer;
        stage = new Stage(new ScreenViewport(), canvas.batch()) {
            @Override
            public Vector2 screenToStageCoordinates(Vector2 pixel) {
                return pixel;
            }

            @Override
            protected boolean isInsideViewport(int x, int y) {
                return true;
            }
        };
        TextField.TextFieldStyle style = new TextField.TextFieldStyle(
                canvas.font(Style.BODY), Color.WHITE, band(Ink.ACCENT), band(Ink.fade(Ink.ACCENT, 0.35)), null);
        editor = new TextField("", style) {
            @Override
            protected void drawText(Batch batch, BitmapFont font, float x, float y) {
                super.drawText(batch, font, x, Math.round(getY() + (getHeight() - font.getCapHeight()) / 2));
            }
        };
        editor.setOnlyFontChars(false);
        editor.setFocusTraversal(false);
        editor.setMaxLength(LONGEST_TEXT);
        stage.addActor(editor);
    }

    /** Whether a field has the keys. */
    public boolean isActive() {
        return editing != null;
    }

    /** Where keys go while it {@link #isActive}. */
    public InputProcessor keys() {
        return stage;
    }

    /** What has been typed into the field that has the keys. */
    public String text() {
        return editor.getText();
    }

    public void draw(Field field, Box box, Style style) {
        drawn.add(field);
        if (field.modal() && !isEditing(field)) {
            begin(field);
        }
        boolean active = isEditing(field);
        int edge = pointer.hovers(box) ? Ink.FAINT : Ink.EDGE;
        canvas.rounded(box, 5, Ink.DESK);
        canvas.frame(box, 5, 1, !active ? edge : text().equals(refused) ? Ink.ERROR : Ink.ACCENT);
        Box line = new Box(box.x() + INSET, box.y() + 3, box.width() - 2 * INSET, box.height() - 6);
        if (active) {
            editingBox = box;
            drawEditor(canvas.pixels(line), canvas.font(style));
        } else {
            canvas.text(
                    canvas.fit(field.value(), line.width(), style),
                    line.x(),
                    line.centre().y(),
                    style);
        }
        pointer.onPress(box, at -> press(field, at));
    }

    /** A field that is no longer drawn loses the keys, and what was typed into it. */
    public void endFrame() {
        tabOrder = List.copyOf(drawn);
        drawn.clear();
        if (tabOrder.stream().noneMatch(this::isEditing)) {
            cancel();
        }
    }

    /** Enters the text, and says whether it was taken. */
    public boolean submit() {
        Field field = editing;
        boolean changed = field != null && (field.modal() || !text().equals(field.value()));
        if (field != null && changed && !field.accept().test(text())) {
            refused = text();
            return false;
        }
        cancel();
        return true;
    }

    /** Enters the text, and goes so many fields on. */
    public void tab(int direction) {
        Field from = editing;
        int index = tabOrder.stream().map(Field::key).toList().indexOf(from == null ? this : from.key());
        if (index >= 0 && tabOrder.size() > 1 && !tabOrder.get(index).modal() && submit()) {
            begin(tabOrder.get(Math.floorMod(index + direction, tabOrder.size())));
        }
    }

    /** Call before a press of the mouse: one beside the field enters its text. */
    public void beforePress() {
        if (editing != null
                && !editing.modal()
                && !editingBox.contains(pointer.at().x(), pointer.at().y())) {
            submit();
            cancel();
        }
    }

    public void cancel() {
        editing = null;
        stage.setKeyboardFocus(null);
    }

    @Override
    public void dispose() {
        cancel();
        stage.dispose();
    }

    private boolean isEditing(Field field) {
        return editing != null && editing.key().equals(field.key());
    }

    private void begin(Field field) {
        editing = field;
        refused = null;
        editor.setText(field.value());
        editor.selectAll();
        stage.setKeyboardFocus(editor);
    }

    private void drawEditor(Box pixels, BitmapFont font) {
        TextField.TextFieldStyle style = editor.getStyle();
        if (!style.font.equals(font)) {
            style.font = font;
            editor.setStyle(style);
        }
        editor.setBounds((float) pixels.x(), (float) pixels.y(), (float) pixels.width(), (float) pixels.height());
        editor.draw(canvas.batch(), 1);
    }

    /** The first click selects the whole text, so that typing replaces it. Later ones are Scene2D's. */
    private Gesture press(Field field, Point at) {
        if (!isEditing(field)) {
            begin(field);
            return Gesture.NONE;
        }
        int y = (int) (editor.getY() + editor.getHeight() / 2);
        int start = (int) Math.max(editor.getX(), Math.min(pixelX(at), editor.getRight() - 1));
        stage.touchDown(start, y, 0, Buttons.LEFT);
        return new Gesture() {
            @Override
            public void drag(Point to) {
                stage.touchDragged(pixelX(to), y, 0);
            }

            @Override
            public void cancel() {
                stage.touchUp(pixelX(pointer.at()), y, 0, Buttons.LEFT);
            }
        };
    }

    private int pixelX(Point point) {
        return (int) canvas.pixels(new Box(point.x(), point.y(), 0, 0)).x();
    }

    /** The caret or the selection: as wide as Scene2D asks for, and as high as the field. */
    private Drawable band(int colour) {
        BaseDrawable band = new BaseDrawable() {
            @Override
            public void draw(Batch batch, float x, float y, float width, float height) {
                canvas.pen().block(x, editor.getY(), x + width, editor.getTop(), colour, colour);
            }
        };
        band.setMinWidth(2);
        return band;
    }
}
