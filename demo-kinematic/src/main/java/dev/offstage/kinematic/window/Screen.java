package dev.offstage.kinematic.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Disposable;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.input.TextFile;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Pointer;
import dev.offstage.kinematic.window.draw.TextInput;
import dev.offstage.kinematic.window.draw.Tooltip;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.panel.CompareSheet;
import dev.offstage.kinematic.window.panel.EnginePanel;
import dev.offstage.kinematic.window.panel.Errand;
import dev.offstage.kinematic.window.panel.FlowLayer;
import dev.offstage.kinematic.window.panel.GoalSheet;
import dev.offstage.kinematic.window.panel.HelpSheet;
import dev.offstage.kinematic.window.panel.MapPanel;
import dev.offstage.kinematic.window.panel.Menu;
import dev.offstage.kinematic.window.panel.MessageBar;
import dev.offstage.kinematic.window.panel.OpenSheet;
import dev.offstage.kinematic.window.panel.Opening;
import dev.offstage.kinematic.window.panel.RecipeDialog;
import dev.offstage.kinematic.window.panel.RoomBar;
import dev.offstage.kinematic.window.panel.SelectionPanel;
import dev.offstage.kinematic.window.panel.Sheet;
import dev.offstage.kinematic.window.panel.SleepSheet;
import dev.offstage.kinematic.window.panel.SwarmLayer;
import dev.offstage.kinematic.window.panel.TimelineBar;
import dev.offstage.kinematic.window.panel.TopBar;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.GameFiles;
import dev.offstage.kinematic.window.play.NewSessions;
import dev.offstage.kinematic.window.play.RecipeForm;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.sound.Sounds;
import dev.offstage.kinematic.window.stage.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything in the window. It needs a GL context, and lives on that thread. */
final class Screen implements Disposable {
    /** A frame that took longer than this, in seconds, counts as no more. */
    private static final double LONGEST_FRAME = 0.1;

    private static final String NOT_OPENED = "Not opened: ";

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
    private final MapPanel smallMap;
    private final MapPanel largeMap;
    private final TimelineBar timeline;
    private final SelectionPanel selection;
    private final EnginePanel engine;
    private @Nullable Opening opening;
    private @Nullable Session next;
    private @Nullable Sheet sheet;
    private @Nullable Errand errand;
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
        smallMap = new MapPanel(session, atlas, new FlowLayer(session, atlas), 72, () -> {});
        largeMap = new MapPanel(session, atlas, new SwarmLayer(session, atlas), 170, this::toggleLargeMap);
        timeline = new TimelineBar(session);
        selection = new SelectionPanel(session, stage.workbench().selected());
        engine = new EnginePanel(session, this::compare);
    }

    /** Begins on the large map, if the session has a speed-up to tell of. */
    void startWithOpening() {
        Proof proof = session.comparison();
        if (proof != null && proof.allReal().steps() > proof.asPlayed().steps()) {
            opening = new Opening(session.game().rooms().all().length, proof);
            largeMapOpen = true;
        }
    }

    /** Starts the opening's zoom, and returns whether there is an opening. */
    boolean hurryOpening() {
        if (opening != null) {
            opening.hurry();
        }
        return opening != null;
    }

    /** The session that the player opened in place of this one, once it is ready. */
    @Nullable
    Session takeNext() {
        if (errand != null) {
            return null;
        }
        Session ready = next;
        next = null;
        return ready;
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
        opening = null;
        largeMapOpen = !largeMapOpen;
    }

    void compare() {
        if (sheet instanceof CompareSheet) {
            closeSheet();
        } else {
            session.prompts().compared();
            start("Running the last ten seconds again, with every room real…", () -> CompareSheet.of(session));
        }
    }

    void saveReplay() {
        start("Saving a replay of the session so far…", () -> {
            session.files().saveReplay();
            return Optional.empty();
        });
    }

    private void open(String what, Supplier<Session> opener) {
        input.cancel();
        session.notices().withdraw(NOT_OPENED);
        start("Opening " + what + "…", () -> {
            session.notices().attempt(NOT_OPENED, () -> next = opener.get());
            return Optional.empty();
        });
    }

    private void askFor(String title, List<Path> nearby, Function<Path, Session> opener) {
        toggle(new OpenSheet(
                title, nearby, file -> open(file, () -> opener.apply(TextFile.resolve(Path.of(""), file)))));
    }

    private void start(String doing, Supplier<Optional<Sheet>> work) {
        pointer.forgetTargets();
        closeSheet();
        errand = new Errand(doing, work);
    }

    /** Whether the game is asleep or with another thread, so that only a sheet is drawn, and keys do nothing to it. */
    boolean isBusy() {
        return errand != null || session.sleeper().isAsleep();
    }

    void sleep() {
        pointer.forgetTargets();
        closeSheet();
        session.sleeper().start();
    }

    /** Lets real time pass. The game waits while a sheet is open. */
    void advance(double seconds) {
        sounds.nextFrame();
        if (errand != null) {
            if (!errand.isDone()) {
                return;
            }
            sheet = errand.finish().orElse(null);
            errand = null;
        }
        if (opening != null) {
            opening.advance(Math.min(seconds, LONGEST_FRAME));
            if (opening.zoom() == 1) {
                toggleLargeMap();
            }
        }
        session.advance(form.isOpen() || sheet != null ? 0 : Math.min(seconds, LONGEST_FRAME));
    }

    /** Draws a frame of so many pixels. */
    void draw(int width, int height) {
        Panes panes = new Panes(width, height);
        canvas.begin(width, height, panes.scale());
        if (errand != null) {
            errand.draw(ui, panes.window());
        } else if (session.sleeper().isAsleep()) {
            new SleepSheet(session.sleeper()).draw(ui, panes.window());
        } else {
            drawMain(panes);
            drawSide(panes);
        }
        if (sheet != null) {
            sheet.draw(ui, panes.window(), this::closeSheet);
        }
        new RecipeDialog(form).draw(ui, panes.window());
        ui.tooltip().draw(canvas, panes.window(), pointer.at());
        canvas.end();
        pointer.endFrame();
        input.endFrame();
    }

    @Override
    public void dispose() {
        if (errand != null) {
            errand.finish();
        }
        input.dispose();
        sounds.dispose();
        canvas.dispose();
    }

    private void drawMain(Panes panes) {
        new TopBar(session, stage.workbench(), () -> toggle(goal)).draw(ui, panes.tools());
        RoomBar roomBar = new RoomBar(session);
        roomBar.draw(ui, panes.roomBar());
        if (opening != null) {
            largeMap.zoom(opening.zoom());
            largeMap.draw(ui, panes.largeMap());
            opening.draw(ui, panes.largeMap());
        } else if (largeMapOpen) {
            ui.button(largeMap.draw(ui, panes.largeMap()), "Close", "M", false, this::toggleLargeMap);
            roomBar.frame(canvas, panes.largeMap());
        } else {
            roomBar.frame(canvas, stage.draw(ui, panes.stage()));
        }
        timeline.draw(ui, panes.timeline());
        if (!new MessageBar(session.notices()).draw(ui, panes.keys())) {
            HelpSheet.drawStrip(ui, panes.keys());
        }
    }

    private void drawSide(Panes panes) {
        editButton(panes.menu(0), "Undo", "Ctrl+Z", session.game().undoable(), session::undo);
        editButton(panes.menu(1), "Redo", "Ctrl+Y", session.game().redoable(), session::redo);
        ui.button(panes.menu(2), "Menu", "", sheet instanceof Menu, () -> toggle(menu()));
        ui.button(panes.menu(3), "Help", "H", help.equals(sheet), () -> toggle(help));
        ui.button(smallMap.draw(ui, panes.map()), "Large", "M", largeMapOpen, this::toggleLargeMap);
        engine.draw(ui, panes.engine());
        selection.draw(ui, panes.selection());
    }

    private void editButton(Box box, String label, String key, Optional<String> edit, Runnable action) {
        ui.button(box, label, "", false, action);
        if (edit.isEmpty()) {
            canvas.rounded(box, 7, Ink.fade(Ink.DESK, 0.55));
        }
        ui.explain(
                box,
                label + " (" + key + ")",
                edit.orElse("There is nothing to " + label.toLowerCase(Locale.ROOT) + "."));
    }

    private void openInspector() {
        String address = session.inspectorPage().start().toString();
        Gdx.app.getClipboard().setContents(address);
        session.notices().tell("The inspector is at " + address + " (on the clipboard too, in case no browser opens)");
        Gdx.net.openURI(address);
    }

    private Menu menu() {
        GameFiles files = session.files();
        List<Menu.Item> items = new ArrayList<>();
        items.add(new Menu.Item("Quick save", "F5", files::quickSave));
        items.add(new Menu.Item("Quick load", "F9", files::quickLoad));
        if (files.canTakeBackLoad()) {
            items.add(new Menu.Item("Take back the load", "", files::takeBackLoad));
        }
        if (files.canGoBack()) {
            items.add(new Menu.Item("Go back to the game before", "", () -> open("the game before", files::goBack)));
        }
        Path latest = files.autosave().latest();
        if (latest != null) {
            items.add(new Menu.Item("Load the autosave", "", () -> files.load(latest)));
        }
        Path earlier = files.autosave().ofLastSession();
        if (earlier != null) {
            items.add(new Menu.Item("Load your last game's autosave", "", () -> files.load(earlier)));
        }
        items.add(new Menu.Item("Save a replay", "F6", this::saveReplay));
        NewSessions others = files.newSessions();
        items.add(new Menu.Item(
                "Open a replay…", "", () -> askFor("Open a replay", others.replaysNearby(), others::replay)));
        items.add(new Menu.Item(
                "Open a world…", "", () -> askFor("Open a Tiled world or map", others.worldsNearby(), others::world)));
        items.add(new Menu.Item("Open 1,000 rooms", "", () -> open("1,000 rooms", others::thousandRooms)));
        items.add(new Menu.Item("Open the inspector", "", () -> session.attempt(this::openInspector)));
        items.add(new Menu.Item("Sleep an hour", "S", this::sleep));
        items.add(new Menu.Item(sounds.isMuted() ? "Turn the sound on" : "Mute", "N", sounds::toggleMute));
        return new Menu(items);
    }
}
