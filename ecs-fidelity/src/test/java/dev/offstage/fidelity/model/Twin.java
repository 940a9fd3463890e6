package dev.offstage.fidelity.model;

import dev.offstage.core.internal.Kernel;
import dev.offstage.fidelity.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The oracle: a meadow with no history and physics everywhere, which only ever goes forward, one tick at a time. */
final class Twin {
    /** The state at a moment, and the subject and the value of each event up to there. */
    record Seen(String dump, List<List<Integer>> events) {}

    private final Map<Past, Seen> seen = new HashMap<>();
    private final List<List<Integer>> events = new ArrayList<>();
    private Meadow game;
    private Past at;

    /** A past never changes, so it is played only the first time. */
    Seen seenAt(Past target) {
        return seen.computeIfAbsent(target, past -> new Seen(at(past).dump(), List.copyOf(events)));
    }

    /** Plays to a moment, from the very start unless it is on the way there. */
    Meadow at(Past target) {
        List<Past> steps = game == null ? null : target.since(at);
        if (steps == null) {
            game = Meadow.build(null, state -> {});
            game.rooms.pinAll(Level.PHYSICS);
            game.probe.onEvent = (subject, value) -> events.add(List.of(subject, value));
            events.clear();
            steps = target.since(null);
        }
        steps.forEach(this::play);
        at = target;
        return game;
    }

    private void play(Past step) {
        switch (step.kind) {
            case START -> {}
            case TICK -> {
                step.orders.forEach(it -> game.simulation.input().submit(step.tick, it.player(), it.command()));
                game.world().setDelta(step.delta);
                Commands.tolerating(game.world()::process);
            }
            case APPLIED ->
                Commands.tolerating(
                        () -> game.simulation.input().apply(step.orders.get(0).command()));
            case WRITTEN -> {
                step.orders.get(0).command().apply(game.world());
                game.world().getSystem(Kernel.class).entities().flush();
            }
        }
        step.gold = game.purse().gold;
        step.events = events.size();
    }
}
