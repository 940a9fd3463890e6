package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Dossier;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.Workbench;
import java.util.List;
import java.util.Locale;

/** The selected entity: its ids, its components, and when its fields last changed. */
public final class Inspector {
    private static final int REFRESH_TICKS = 12;
    private static final double ROW = 19;
    private static final String INVITATION = "Click a machine or a resource. Then change room, and watch its derived"
            + " components go while its logical ones carry on.";

    /** What the entries were read for. */
    private record Reading(long id, long tick, int revision) {}

    private final Session session;
    private final Game game;
    private final Workbench workbench;
    private Reading reading = new Reading(0, 0, 0);
    private List<Dossier.Entry> entries = List.of();

    public Inspector(Session session, Workbench workbench) {
        this.session = session;
        this.workbench = workbench;
        game = session.game();
    }

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "INSPECTOR");
        Canvas canvas = ui.canvas();
        int entity = session.selection().entity();
        if (entity < 0) {
            String text = session.selection().stableId() == 0
                    ? INVITATION
                    : "The entity with stable id " + session.selection().stableId()
                            + " does not exist at this tick. Move through time to meet it again.";
            double y = inside.y() + 10;
            for (String line : canvas.wrap(text, inside.width(), Style.BODY)) {
                canvas.text(line, inside.x(), y, Style.BODY.in(Ink.MUTED));
                y += ROW;
            }
            return;
        }
        canvas.text(
                "entity " + entity + "  ·  stable id " + session.selection().stableId(),
                inside.right(),
                box.y() + 20,
                Style.NOTE.right());
        title(ui, inside, entity);
        double y = chips(ui, inside, inside.y() + 54, "logical", Ink.MUTED, names(entity, false));
        y = chips(ui, inside, y, "derived", Ink.LIVE, names(entity, true));
        boolean fixture = !game.flights().isFlying(entity);
        fields(canvas, new Box(inside.x(), y + 4, inside.width(), inside.bottom() - y - 38), entity);
        if (fixture) {
            Box left = new Box(inside.x(), inside.bottom() - 28, inside.width() / 2 - 3, 28);
            ui.button(left.moved(left.width() + 6, 0), "Remove", "Del", false, workbench::removeSelected);
            if (game.planOf(entity).part() instanceof Part.Machine) {
                ui.button(left, "Change recipe", "E", false, workbench::changeSelectedRecipe);
            }
        }
    }

    private void title(Widgets ui, Box inside, int entity) {
        int room = game.rooms().roomOf(entity);
        String name;
        String detail;
        if (game.flights().isFlying(entity)) {
            name = game.resourceName((int) game.flights().cargo(entity));
            Body body = game.flights().body(entity, new Body());
            detail = String.format(
                    Locale.ROOT, "flying at %.0f, %.0f with %.0f px/s", body.x, body.y, Math.hypot(body.vx, body.vy));
        } else {
            ObjectPlan plan = game.planOf(entity);
            name = plan.name().isEmpty() ? plan.part().className() : plan.name();
            detail = game.idOf(entity) + "  ·  "
                    + (plan.part() instanceof Part.Machine machine
                            ? machine.recipe().toString().replace("->", "→")
                            : plan.part().className());
        }
        Canvas canvas = ui.canvas();
        Level level = game.rooms().level(room);
        double chip = ui.chipWidth(LevelInk.name(level));
        Style big = Style.STRONG.sized(16);
        canvas.text(canvas.fit(name, inside.width() - chip - 8, big), inside.x(), inside.y() + 8, big);
        ui.chip(LevelInk.name(level), inside.right() - chip, inside.y() + 8, LevelInk.of(level));
        canvas.text(canvas.fit(detail, inside.width(), Style.NOTE), inside.x(), inside.y() + 29, Style.NOTE);
    }

    /** A resource's logical state is no component, so it is named for what it is. */
    private List<String> names(int entity, boolean derived) {
        if (!derived && game.flights().isLight(entity)) {
            return List.of("light flight, no components");
        }
        return Dossier.components(game, entity).stream()
                .filter(component -> Dossier.isDerived(component) == derived)
                .map(component -> component.getClass().getSimpleName())
                .toList();
    }

    /** Returns where the next line goes. */
    private static double chips(Widgets ui, Box inside, double top, String label, int ink, List<String> names) {
        ui.canvas().text(label, inside.x(), top, Style.NOTE.in(Ink.FAINT));
        double left = inside.x() + 50;
        double x = left;
        double y = top;
        for (String name : names) {
            if (x + ui.chipWidth(name) > inside.right()) {
                x = left;
                y += 23;
            }
            x += ui.chip(name, x, y, ink) + 3;
        }
        return y + 24;
    }

    private void fields(Canvas canvas, Box table, int entity) {
        boolean still = session.transport().playhead().velocity() == 0;
        Reading now = new Reading(session.selection().stableId(), game.tick(), session.revision());
        if (now.id != reading.id
                || now.revision != reading.revision
                || now.tick < reading.tick
                || now.tick - reading.tick >= (still ? 1 : REFRESH_TICKS)) {
            entries = new Dossier(game, entity).entries();
            reading = now;
        }
        for (int i = 0; i < entries.size() && i * ROW <= table.height(); i++) {
            Dossier.Entry entry = entries.get(i);
            double y = table.y() + i * ROW;
            canvas.text(canvas.fit(entry.name(), 70, Style.NOTE), table.x(), y, Style.NOTE);
            canvas.text(canvas.fit(entry.value(), 100, Style.NOTE), table.x() + 76, y, Style.NOTE.in(Ink.TEXT));
            double ago = (game.tick() - entry.changed()) / 60.0;
            String when = entry.changed() < 0
                    ? "same for "
                            + Math.min(
                                            Dossier.LOOK_BACK_TICKS,
                                            game.tick() - game.timeline().oldest())
                                    / 60 + " s+"
                    : String.format(Locale.ROOT, "changed %.1f s ago", ago);
            canvas.text(
                    when,
                    table.right(),
                    y,
                    Style.NOTE.in(entry.changed() < 0 ? Ink.FAINT : Ink.ACCENT).right());
        }
    }
}
