package dev.offstage.history.playback;

import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A particle system that follows its subject, and draws by describing each particle. */
final class Puffs implements Effect.Stateful<Kind> {
    static final double STEP = 1 / 50.0;
    static final int LIFE = 10;

    /** What was drawn, and the work that it took. */
    static final class Canvas {
        final List<String> marks = new ArrayList<>();
        int instances;
        int restarts;
        int steps;
    }

    private static final class Particle {
        long born;
        float origin;
        double speed;
        double height;
    }

    private final Canvas canvas;
    private final Sampler<Spot> emitters;

    /** Whether a step's dice depend on its number alone. Otherwise they come from one running generator. */
    private final boolean forgetful;

    private final List<Particle> particles = new ArrayList<>();
    private final Random random = new Random(0);
    private final Spot emitter = new Spot();

    Puffs(Canvas canvas, Sampler<Spot> emitters, boolean forgetful) {
        this.canvas = canvas;
        this.emitters = emitters;
        this.forgetful = forgetful;
        canvas.instances++;
    }

    @Override
    public void restart(Event<Kind> event) {
        canvas.restarts++;
        particles.clear();
        random.setSeed(event.seed());
    }

    @Override
    public void step(Event<Kind> event, long step, boolean emitting) {
        canvas.steps++;
        particles.removeIf(particle -> step - particle.born >= LIFE);
        for (Particle particle : particles) {
            particle.speed *= 0.9;
            particle.height += particle.speed;
        }
        if (emitting && emitters.sampleSubject(event, event.seconds() + step * STEP, emitter)) {
            Particle particle = new Particle();
            particle.born = step;
            particle.origin = emitter.x;
            particle.speed = forgetful ? event.random(step) : random.nextDouble();
            particles.add(particle);
        }
    }

    @Override
    public void draw(Event<Kind> event, double age, double emitted) {
        particles.forEach(it -> canvas.marks.add("puff " + it.born + " from " + it.origin + " at " + it.height));
    }

    @Override
    public double memory() {
        return forgetful ? LIFE * STEP : Double.POSITIVE_INFINITY;
    }
}
