package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.panel.EnginePanel;
import dev.offstage.kinematic.window.panel.HelpSheet;
import dev.offstage.kinematic.window.panel.Inspector;
import dev.offstage.kinematic.window.panel.MapPanel;
import dev.offstage.kinematic.window.panel.Overlay;
import dev.offstage.kinematic.window.panel.RecipeDialog;
import dev.offstage.kinematic.window.panel.TimelineBar;
import dev.offstage.kinematic.window.panel.TopBar;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Flows;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.sound.Sounds;
import dev.offstage.kinematic.window.stage.Stage;

/** Everything in the window. It needs a GL context, and lives on that thread. */
final class Screen implements Disposable {
    /** A frame that took longer than this, in seconds, counts as no more. */
    private static final double LONGEST_FRAME = 0.1;

    final Session session;
    final Atlas atlas;
    final RecipeForm form;
    final Stage stage;
    final Sounds sounds;
    final HelpSheet help = new HelpSheet();
    final Pointer pointer = new Pointer();
    boolean largeMapOpen;

    private final Canvas canvas = new Canvas();
    private final Widgets ui = new Widgets(canvas, pointer);
    private final MapPanel smallMap;
    private final MapPanel largeMap;
    private final TimelineBar timeline;
    private final EnginePanel engine;
    private final Inspector inspector;

    Screen(Session session) {
        this.session = session;
        atlas = new Atlas(session.game());
        form = new RecipeForm(session);
        stage = new Stage(session, atlas, form);
        sounds = new Sounds(Gdx.audio, session);
        Flows flows = new Flows(session);
        smallMap = new MapPanel(session, atlas, flows, 72, () -> {});
        largeMap = new MapPanel(session, atlas, flows, 1, () -> largeMapOpen = false);
        timeline = new TimelineBar(session);
        engine = new EnginePanel(session);
        inspector = new Inspector(session, stage.workbench());
    }

    /** Lets real time pass. The game waits while a dialog is open. */
    void advance(double seconds) {
        sounds.nextFrame();
        session.advance(form.isOpen() || help.isOpen() ? 0 : Math.min(seconds, LONGEST_FRAME));
    }

    /** Draws a frame of so many pixels. */
    void draw(int width, int height) {
        Layout layout = new Layout(width, height);
        canvas.begin(width, height, layout.scale());
        new TopBar(session, stage.workbench(), sounds, help).draw(ui, layout.tools(), layout.menu());
        Box floor = layout.stage();
        if (largeMapOpen) {
            floor = layout.largeMap();
            largeMap.draw(ui, floor);
        } else {
            floor = stage.draw(ui, floor);
        }
        new Overlay(session).draw(ui, floor);
        timeline.draw(ui, layout.timeline());
        smallMap.draw(ui, layout.map());
        engine.draw(ui, layout.engine());
        inspector.draw(ui, layout.inspector());
        help.drawStrip(ui, layout.keys());
        help.drawSheet(ui, layout.window());
        new RecipeDialog(form).draw(ui, layout.window());
        canvas.end();
        pointer.endFrame();
    }

    @Override
    public void dispose() {
        sounds.dispose();
        canvas.dispose();
    }
}
