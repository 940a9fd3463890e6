package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Standstill;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.SelectedObject;
import java.util.Locale;
import java.util.Optional;

/** The selected entity: what it is and does, with one tab for its properties and one for its state. */
public final class SelectionPanel {
    private static final String INVITATION = "Click a machine or a resource. Then change room, and watch its derived"
            + " components go while its logical ones carry on.";

    private final Session session;
    private final Game game;
    private final SelectedObject selected;
    private final StateTab state;
    private boolean showsState;

    public SelectionPanel(Session session, SelectedObject selected) {
        this.session = session;
        this.selected = selected;
        game = session.game();
        state = new StateTab(session);
    }

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "SELECTION");
        int entity = session.selection().entity();
        long stableId = session.selection().stableId();
        if (entity < 0) {
            String gone = "The entity with stable id " + stableId
                    + " does not exist at this tick. Move through time to meet it again.";
            String text = session.isRewoundInPart() ? "Pause to inspect." : stableId == 0 ? INVITATION : gone;
            ui.paragraph(text, inside, Style.BODY.in(Ink.MUTED));
            return;
        }
        Box body = new Box(inside.x(), inside.y() + 74, inside.width(), inside.height() - 100);
        Box left = new Box(inside.x(), inside.bottom() - 22, inside.width() / 2 - 3, 27);
        if (game.flights().isFlying(entity)) {
            Body flight = game.flights().body(entity, new Body());
            title(ui, inside, entity, game.resourceName((int) game.flights().cargo(entity)), "");
            double speed = Math.hypot(flight.vx, flight.vy);
            status(
                    ui,
                    inside,
                    String.format(Locale.ROOT, "It flies at %.0f, %.0f with %.0f px/s.", flight.x, flight.y, speed),
                    Ink.MUTED);
            state.draw(ui, body, entity);
            ui.button(left, "Follow", "F", session.following().sighting() != null, session.following()::toggle);
            return;
        }
        ObjectPlan plan = game.planOf(entity);
        title(
                ui,
                inside,
                entity,
                plan.name().isEmpty() ? plan.part().className() : plan.name(),
                game.idOf(entity).toString());
        Box tab = new Box(inside.right() - 142, box.y() + 8, 84, 23);
        ui.button(tab, "Properties", "", !showsState, () -> showsState = false);
        ui.button(
                new Box(tab.right() + 4, tab.y(), 56, tab.height()), "State", "", showsState, () -> showsState = true);
        if (showsState) {
            state.draw(ui, body, entity);
        } else {
            new PropertiesTab(session, selected).draw(ui, body);
        }
        ui.button(left.moved(left.width() + 6, 0), "Remove", "Del", false, selected::remove);
        if (plan.part() instanceof Part.Machine) {
            ui.button(left, "Change recipe", "E", false, selected::changeRecipe);
            Optional<Standstill> still = session.standstills().of(entity);
            boolean stuck =
                    still.filter(why -> why.cause() != Standstill.Cause.WAITING).isPresent();
            status(
                    ui,
                    inside,
                    still.map(Standstill::text).orElse("It is working."),
                    still.isEmpty() ? Ink.LIVE : stuck ? Ink.ERROR : Ink.PAST);
        }
    }

    private void title(Widgets ui, Box inside, int entity, String name, String address) {
        Canvas canvas = ui.canvas();
        Level level = game.rooms().level(game.rooms().roomOf(entity));
        double chip = ui.chipWidth(LevelInk.name(level));
        Style big = Style.STRONG.sized(16);
        canvas.text(canvas.fit(name, inside.width() - chip - 8, big), inside.x(), inside.y() + 9, big);
        Term.of(level).chip(ui, LevelInk.name(level), inside.right() - chip, inside.y() + 10, LevelInk.of(level));
        String ids =
                "entity " + entity + "  ·  stable id " + session.selection().stableId();
        double used = Term.IDS.label(ui, ids, inside.x(), inside.y() + 28, Style.NOTE.in(Ink.FAINT));
        canvas.text(
                canvas.fit(address, inside.width() - used - 10, Style.NOTE),
                inside.right(),
                inside.y() + 28,
                Style.NOTE.right());
    }

    private static void status(Widgets ui, Box inside, String text, int colour) {
        ui.paragraph(text, new Box(inside.x(), inside.y() + 38, inside.width(), 36), Style.NOTE.in(colour));
    }
}
