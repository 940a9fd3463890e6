package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.TextInput;
import dev.offstage.kinematic.window.draw.Tooltip;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.panel.EnginePanel;
import dev.offstage.kinematic.window.panel.FlowLayer;
import dev.offstage.kinematic.window.panel.GoalSheet;
import dev.offstage.kinematic.window.panel.HelpSheet;
import dev.offstage.kinematic.window.panel.Inspector;
import dev.offstage.kinematic.window.panel.MapPanel;
import dev.offstage.kinematic.window.panel.Menu;
import dev.offstage.kinematic.window.panel.MessageBar;
import dev.offstage.kinematic.window.panel.RecipeDialog;
import dev.offstage.kinematic.window.panel.RoomBar;
import dev.offstage.kinematic.window.panel.Sheet;
import dev.offstage.kinematic.window.panel.SwarmLayer;
import dev.offstage.kinematic.window.panel.TimelineBar;
import dev.offstage.kinematic.window.panel.TopBar;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.sound.Sounds;
import dev.offstage.kinematic.window.stage.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything in the window. It needs a GL context, and lives on that thread. */
final class Screen implements Disposable {
    /** A frame that took longer than this, in seconds, counts as no more. */
    private static final double LONGEST_FRAME = 0.1;

    final Session session;
    final Atlas atlas;
    final RecipeForm form;
    final Stage stage;
    final Sounds sounds;
    final Sheet help = new HelpSheet();
    final Sheet goal;
    final Pointer pointer = new Pointer();
    final TextInput input;

    private final Canvas canvas = new Canvas();
    private final Widgets ui;
    private final Sheet menu;
    private final MapPanel smallMap;
    private final MapPanel largeMap;
    private final TimelineBar timeline;
    private final Inspector inspector;
    private @Nullable Sheet sheet;
    private boolean largeMapOpen;

    Screen(Session session) {
        this.session = session;
        input = new TextInput(canvas, pointer);
        ui = new Widgets(canvas, pointer, input, new Tooltip());
        atlas = new Atlas(session.game());
        form = new RecipeForm(session);
        stage = new Stage(session, atlas, form);
        sounds = new Sounds(Gdx.audio, session);
        goal = new GoalSheet(session, stage::resourceNames);
        menu = new Menu(List.of(
                new Menu.Item("Quick save", "F5", session::quickSave),
                new Menu.Item("Quick load", "F9", session::quickLoad),
                new Menu.Item(() -> sounds.isMuted() ? "Turn the sound on" : "Mute", "N", sounds::toggleMute)));
        smallMap = new MapPanel(session, atlas, new FlowLayer(session, atlas), 72, () -> {});
        largeMap = new MapPanel(session, atlas, new SwarmLayer(session, atlas), 170, this::toggleLargeMap);
        timeline = new TimelineBar(session);
        inspector = new Inspector(session, stage.workbench().selected());
    }

    /** Opens a sheet in place of any other, or closes it. */
    void toggle(Sheet chosen) {
        pointer.cancel();
        sheet = chosen.equals(sheet) ? null : chosen;
    }

    /** Says whether one was open. */
    boolean closeSheet() {
        boolean open = sheet != null;
        sheet = null;
        return open;
    }

    boolean isLargeMapOpen() {
        return largeMapOpen;
    }

    void toggleLargeMap() {
        pointer.cancel();
        largeMapOpen = !largeMapOpen;
    }

    void compare() {}

    /** Lets real time pass. The game waits while a sheet is open. */
    void advance(double seconds) {
        sounds.nextFrame();
        session.advance(form.isOpen() || sheet != null ? 0 : Math.min(seconds, LONGEST_FRAME));
    }

    /** Draws a frame of so many pixels. */
    void draw(int width, int height) {
        Layout layout = new Layout(width, height);
        canvas.begin(width, height, layout.scale());
        drawMain(layout);
        drawSide(layout);
        if (sheet != null) {
            sheet.draw(ui, layout.window(), this::closeSheet);
        }
        new RecipeDialog(form).draw(ui, layout.window());
        ui.tooltip().draw(canvas, layout.window(), pointer.at());
        canvas.end();
        pointer.endFrame();
        input.endFrame();
    }

    @Override
    public void dispose() {
        input.dispose();
        sounds.dispose();
        canvas.dispose();
    }

    private void drawMain(Layout layout) {
        new TopBar(session, stage.workbench(), () -> toggle(goal)).draw(ui, layout.tools());
        RoomBar roomBar = new RoomBar(session);
        roomBar.draw(ui, layout.roomBar());
        if (largeMapOpen) {
            ui.button(largeMap.draw(ui, layout.largeMap()), "Close", "M", false, this::toggleLargeMap);
            roomBar.frame(canvas, layout.largeMap());
        } else {
            roomBar.frame(canvas, stage.draw(ui, layout.stage()));
        }
        timeline.draw(ui, layout.timeline());
        if (!new MessageBar(session.notices()).draw(ui, layout.keys())) {
            HelpSheet.drawStrip(ui, layout.keys());
        }
    }

    private void drawSide(Layout layout) {
        ui.button(layout.menu(2), "Menu", "", menu.equals(sheet), () -> toggle(menu));
        ui.button(layout.menu(3), "Help", "H", help.equals(sheet), () -> toggle(help));
        ui.button(smallMap.draw(ui, layout.map()), "Large", "M", largeMapOpen, this::toggleLargeMap);
        new EnginePanel(session, this::compare).draw(ui, layout.engine());
        inspector.draw(ui, layout.inspector());
    }
}
