package dev.offstage.benchmarks.scene;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** 200 transforms that glide along smooth closed curves while they spin about a tilted axis. */
public final class Curves {
    public static final int TRANSFORMS = 200;
    public static final int TRANSFORM_BYTES = 48;

    /** Twelve floats, of which position and rotation change on every tick. */
    public static final class Transform extends Component {
        final Vector3f position = new Vector3f();
        final Quaternionf rotation = new Quaternionf();
        final Vector3f scale = new Vector3f(1);
        float opacity = 1;
        float layer;
    }

    private Curves() {}

    /** A timeline of so many ticks at 60 Hz. */
    public static Timeline record(int ticks) {
        World world = new World(new WorldConfigurationBuilder()
                .with(History.builder().keepSeconds(Double.POSITIVE_INFINITY).build())
                .build());
        world.setDelta(1 / 60f);
        Timeline timeline = world.getSystem(Timeline.class);
        Random random = new Random(1);
        List<DoubleConsumer> motions = IntStream.range(0, TRANSFORMS)
                .mapToObj(i -> motion(world.edit(world.create()).create(Transform.class), random))
                .toList();
        for (int tick = 0; tick < ticks; tick++) {
            double seconds = tick / 60.0;
            world.process();
            motions.forEach(motion -> motion.accept(seconds));
            timeline.record();
        }
        return timeline;
    }

    private static DoubleConsumer motion(Transform transform, Random random) {
        double[] centre = random.doubles(3, -100, 100).toArray();
        double[] reach = random.doubles(3, 2, 20).toArray();
        double[] rate = random.doubles(4, 0.3, 2).toArray(); // radians a second; the last is the spin
        double[] axis = random.doubles(3, -1, 1).toArray();
        Quaterniond rotation = new Quaterniond();
        transform.scale.mul(random.nextFloat(0.5f, 2));
        transform.layer = random.nextInt(8);
        return seconds -> {
            for (int i = 0; i < 3; i++) {
                transform.position.setComponent(i, (float) (centre[i] + reach[i] * Math.sin(rate[i] * seconds + i)));
            }
            transform.rotation.set(rotation.rotationAxis(rate[3] * seconds, axis[0], axis[1], axis[2]));
        };
    }
}
