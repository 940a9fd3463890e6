package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Dossier;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.Locale;

/** An entity's components, and when its fields last changed. */
final class StateTab {
    private static final int REFRESH_TICKS = 12;
    private static final double ROW = 18;

    /** What the entries were read for. */
    private record Reading(long id, long tick, int revision) {}

    private final Session session;
    private final Game game;
    private Reading reading = new Reading(0, 0, 0);
    private List<Dossier.Entry> entries = List.of();
    private long lookedBack;

    StateTab(Session session) {
        this.session = session;
        game = session.game();
    }

    void draw(Widgets ui, Box box, int entity) {
        double y = chips(ui, box, box.y() + 11, Term.LOGICAL, Ink.MUTED, names(entity, false));
        y = chips(ui, box, y, Term.DERIVED, Ink.LIVE, names(entity, true));
        fields(ui.canvas(), new Box(box.x(), y, box.width(), box.bottom() - y - 6), entity);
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
    private static double chips(Widgets ui, Box inside, double top, Term term, int ink, List<String> names) {
        term.label(ui, term.name().toLowerCase(Locale.ROOT), inside.x(), top, Style.NOTE);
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
            Dossier dossier = new Dossier(game, entity);
            entries = dossier.entries();
            lookedBack = dossier.lookedBack();
            reading = now;
        }
        for (int i = 0; i < entries.size() && i * ROW <= table.height(); i++) {
            Dossier.Entry entry = entries.get(i);
            double y = table.y() + i * ROW;
            canvas.text(canvas.fit(entry.name(), 70, Style.NOTE), table.x(), y, Style.NOTE);
            canvas.text(canvas.fit(entry.value(), 100, Style.NOTE), table.x() + 76, y, Style.NOTE.in(Ink.TEXT));
            double ago = (game.tick() - entry.changed()) / 60.0;
            String when = entry.changed() < 0
                    ? lookedBack < 60 ? "" : "same for " + lookedBack / 60 + " s+"
                    : String.format(Locale.ROOT, "changed %.1f s ago", ago);
            canvas.text(
                    when,
                    table.right(),
                    y,
                    Style.NOTE.in(entry.changed() < 0 ? Ink.FAINT : Ink.ACCENT).right());
        }
    }
}
