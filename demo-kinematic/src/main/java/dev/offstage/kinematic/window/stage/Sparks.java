package dev.offstage.kinematic.window.stage;

import dev.offstage.history.playback.Effects;
import dev.offstage.history.playback.Event;
import dev.offstage.kinematic.factory.Happening;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.play.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The effects of the focused room's events, each at its age at the playhead. */
final class Sparks {
    private record Visible(Event<Happening> event, double seconds) {}

    private final Session session;
    private final Effects<Happening> effects;
    private final List<Visible> visible = new ArrayList<>();

    Sparks(Session session) {
        this.session = session;
        Effects.Builder<Happening> builder = Effects.builder(
                session.transport().playhead(), session.game().logbook().happenings());
        for (Happening what : Happening.values()) {
            builder.closedForm(
                    what, EffectPainter.LONGEST_TICKS / 60, (event, age, stop) -> visible.add(new Visible(event, age)));
        }
        effects = builder.build();
    }

    /** Draws them. A launch is shown at its machine, which {@code machines} gives by entity. */
    void paint(Canvas canvas, Map<Integer, MachinePainter> machines) {
        visible.clear();
        effects.draw(session.room());
        for (Visible effect : visible) {
            Event<Happening> event = effect.event;
            MachinePainter machine = machines.get(event.subject());
            EffectPainter painter = new EffectPainter(
                    canvas,
                    machine == null ? new Point(event.x(), event.y()) : machine.muzzle(),
                    Palette.of(session.game().resourceName(event.value())),
                    event.seed(),
                    effect.seconds * 60);
            switch (event.kind()) {
                case DELIVERED -> painter.delivery();
                case SPLATTED -> painter.splat();
                case TELEPORTED -> painter.teleport();
                default -> {
                    if (machine != null) {
                        painter.flash(machine.part().angle());
                    }
                }
            }
        }
    }
}
