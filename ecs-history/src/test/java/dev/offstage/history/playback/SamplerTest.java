package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Component;
import com.artemis.annotations.EntityId;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector2;
import com.sun.management.ThreadMXBean;
import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;

class SamplerTest {
    public static class Pose extends Component {
        public final Vector2 place = new Vector2();
        public Vector3d scale = new Vector3d();
        public Vector2 aim;
        public Color tint = Color.BLACK;
        public final Vector4f plane = new Vector4f();
        public final Quaternionf joml = new Quaternionf();
        public final Quaterniond precise = new Quaterniond();
        public final Quaternion gdx = new Quaternion();
        public float heading;
        public double timer;
        public int score;
        public boolean lit;
        public Kind kind;
        public String name;

        @EntityId
        public int target = -1;
    }

    public static class Bag extends Component {
        public List<String> items = new ArrayList<>();
    }

    private final Stage stage = new Stage();
    private final Playhead playhead = stage.playhead();
    private final int entity = stage.world.create();

    /** The pose a quarter of the way from one tick to the next. */
    private Pose quarter(Consumer<Pose> before, Consumer<Pose> after, UnaryOperator<Sampler.Builder<Pose>> options) {
        Pose live = stage.add(entity, Pose.class);
        before.accept(live);
        playhead.step(1);
        after.accept(live);
        playhead.step(1);
        playhead.seek(playhead.position() - 0.75);
        Pose out = new Pose();
        assertThat(options.apply(Sampler.builder(playhead, Pose.class)).build().sample(entity, out))
                .isTrue();
        return out;
    }

    @Test
    void numbersAndVectorsBlendAndTheRestAgreesWithTheWorld() {
        Pose pose = quarter(
                before -> {},
                after -> {
                    after.place.set(4, -8);
                    after.scale.set(1, 2, 3);
                    after.plane.set(8, 0, 0, -3);
                    after.tint = Color.WHITE;
                    after.timer = 1;
                    after.score = 100;
                    after.lit = true;
                    after.kind = Kind.BELL;
                    after.name = "Bolt";
                },
                options -> options);
        assertThat(pose.place).isEqualTo(new Vector2(1, -2));
        assertThat(pose.scale).isEqualTo(new Vector3d(0.25, 0.5, 0.75));
        assertThat(pose.plane).isEqualTo(new Vector4f(2, 0, 0, 0));
        assertThat(List.of(pose.tint.r, pose.timer, pose.score, pose.lit, pose.kind, pose.name))
                .isEqualTo(List.of(0.25f, 0.25, 100, true, Kind.BELL, "Bolt"));
        assertThat(List.of(Color.BLACK.r, Color.WHITE.r)).containsExactly(0f, 1f);
    }

    @Test
    void theGameChoosesWhichNumbersBlend() {
        Pose pose = quarter(
                before -> before.score = -100,
                after -> {
                    after.score = 102;
                    after.place.set(4, 4);
                    after.joml.rotateX(1);
                },
                options -> options.linear("score").stepwise("place.y", "joml"));
        assertThat(pose.score).isEqualTo(-49);
        assertThat(pose.place).isEqualTo(new Vector2(1, 4));
        assertThat(pose.joml).isEqualTo(new Quaternionf().rotateX(1));
    }

    @Test
    void anglesTurnTheShortWay() {
        Pose pose = quarter(
                before -> {
                    before.heading = 350;
                    before.timer = -Math.PI + 0.2;
                },
                after -> {
                    after.heading = 10;
                    after.timer = Math.PI - 0.2;
                },
                options -> options.degrees("heading").radians("timer"));
        assertThat(pose.heading).isEqualTo(-5);
        assertThat(pose.timer).isCloseTo(Math.PI + 0.1, within(1e-12));
    }

    @Test
    void quaternionsOfEitherLibraryTakeTheShorterArcAtAnEvenPace() {
        Pose pose = quarter(
                before -> {},
                after -> {
                    after.joml.rotateZ((float) Math.toRadians(240));
                    after.precise.rotateZ(Math.toRadians(120));
                    after.gdx.setFromAxis(0, 0, 1, 240);
                },
                options -> options);
        assertThat(Math.abs(pose.joml.dot(new Quaternionf().rotateZ((float) Math.toRadians(-30)))))
                .isCloseTo(1, within(1e-6f));
        assertThat(pose.precise.dot(new Quaterniond().rotateZ(Math.toRadians(30))))
                .isCloseTo(1, within(1e-12));
        assertThat(Math.abs(pose.gdx.dot(new Quaternion().setFromAxis(0, 0, 1, -30))))
                .isCloseTo(1, within(1e-6f));
    }

    @Test
    void aQuaternionThatOnlyChangesSignDoesNotPassThroughZero() {
        Pose pose = quarter(before -> {}, after -> after.gdx.set(0, 0, 0, -1), options -> options);
        assertThat(pose.gdx.w).isEqualTo(-1);
    }

    @Test
    void aTeleportIsNotDrawnAsAStreak() {
        UnaryOperator<Sampler.Builder<Pose>> options =
                it -> it.teleportBeyond(5, "place").teleportOnChange("score");
        Consumer<Pose> home = pose -> pose.place.setZero();
        assertThat(quarter(home, after -> after.place.set(4, 3), options).place.x)
                .isEqualTo(1);
        assertThat(quarter(home, after -> after.place.set(4, 4), options).place.x)
                .isEqualTo(4);
        Consumer<Pose> throughADoor = after -> {
            after.place.set(4, 0);
            after.score++;
        };
        assertThat(quarter(home, throughADoor, options).place.x).isEqualTo(4);
    }

    @Test
    void nothingBlendsFromNullOrInfinity() {
        Pose pose = quarter(
                before -> before.timer = Double.POSITIVE_INFINITY,
                after -> {
                    after.timer = 3;
                    after.aim = new Vector2(8, 8);
                },
                options -> options);
        assertThat(pose.timer).isEqualTo(3);
        assertThat(pose.aim).isEqualTo(new Vector2(8, 8)).isNotSameAs(stage.get(entity, Pose.class).aim);
    }

    @Test
    void anEntityDoesNotBlendFromTheLastOwnerOfItsId() {
        stage.add(entity, Spot.class).x = 1000;
        Playhead head = stage.builder()
                .tick(() -> {
                    stage.world.delete(entity);
                    stage.world.process();
                    stage.world.process();
                    assertThat(stage.world.create()).isEqualTo(entity);
                    stage.add(entity, Spot.class).x = 8;
                })
                .build();
        Sampler<Spot> sampler = Sampler.builder(head, Spot.class).build();
        Spot out = new Spot();
        head.update(TICK / 2);
        assertThat(head.alpha()).isEqualTo(0.25);
        sampler.sample(entity, out);
        assertThat(out.x).isEqualTo(8);
    }

    @Test
    void whatIsNotRecordedLeavesTheCallersObjectAlone() {
        Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
        Spot out = new Spot();
        out.x = 7;
        assertThat(sampler.sample(entity, out)).isFalse();
        playhead.update(1.5 * TICK);
        for (int id : new int[] {entity, -1, Integer.MAX_VALUE - 1, stage.simulation.createOutside()}) {
            assertThat(sampler.sample(id, out) || sampler.sampleAt(id, 0, out)).isFalse();
        }
        assertThat(out.x).isEqualTo(7);
    }

    @Test
    void aSampleSharesNothingMutableWithTheWorld() {
        Bag live = stage.add(entity, Bag.class);
        live.items.add("key");
        playhead.update(1.5 * TICK);
        Sampler<Bag> sampler = Sampler.builder(playhead, Bag.class).build();
        Bag out = new Bag();
        sampler.sample(entity, out);
        out.items.add("ghost");
        assertThat(out.items).containsExactly("key", "ghost");
        assertThat(live.items).containsExactly("key");
        assertThatThrownBy(() -> sampler.sample(entity, live)).hasMessageContaining("new Bag()");
    }

    @Test
    void anyKeptTimeCanBeSampledInAnyOrderAndAnEditShowsAtOnce() {
        int walker = stage.walker();
        playhead.step(300);
        playhead.seek(199.5);
        Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
        Spot out = new Spot();
        for (double tick : new double[] {10.25, 11.25, 299.5, 10, -5, 900, 200, 199.75, 200.5}) {
            sampler.sampleAt(walker, tick * TICK, out);
            assertThat((double) out.x).isEqualTo(Math.max(0, Math.min(300, tick)));
        }
        stage.get(walker, Spot.class).x = 1;
        stage.timeline.record();
        sampler.sample(walker, out);
        assertThat(out.x).isEqualTo(100);
        playhead.step(3);
        sampler.sampleAt(walker, 200.5 * TICK, out);
        assertThat(out.x).isEqualTo(101);
    }

    @Test
    void samplingNeverWritesIntoAValueThatIsNotTheCallersObjectsOwn() {
        Pose live = stage.add(entity, Pose.class);
        live.aim = new Vector2();
        stage.logic = tick -> live.aim.x = tick;
        playhead.update(1.5 * TICK);
        Sampler<Pose> sampler = Sampler.builder(playhead, Pose.class).build();
        Pose first = new Pose();
        Pose second = new Pose();
        sampler.sample(entity, first);
        sampler.sampleAt(entity, 0, second);
        second.aim = live.aim;
        sampler.sampleAt(entity, TICK, second);
        assertThat(List.of(first.aim.x, second.aim.x, live.aim.x)).containsExactly(1.5f, 1f, 2f);
    }

    @Test
    void aFieldThatDoesNotFitIsRefusedWithTheOnesThatDo() {
        Sampler.Builder<Pose> builder = Sampler.builder(playhead, Pose.class);
        assertThatThrownBy(() -> builder.degrees("headin")).hasMessageContainingAll("'headin'", "heading", "place.x");
        assertThatThrownBy(() -> builder.linear("target")).hasMessageContaining("Pose.target is not a quantity");
        assertThatThrownBy(() -> builder.teleportBeyond(3)).hasMessageContaining("No field");
    }

    @Test
    void samplingAllocatesNothingOnceWarmEvenAsTicksPass() {
        int[] entities = new int[500];
        for (int i = 0; i < entities.length; i++) {
            entities[i] = stage.world.create();
            stage.add(entities[i], Pose.class).aim = new Vector2();
        }
        stage.logic = tick -> {
            for (int each : entities) {
                stage.get(each, Pose.class).place.add(1, 2);
                stage.get(each, Pose.class).joml.rotateX(0.1f);
            }
        };
        Sampler<Pose> sampler =
                Sampler.builder(playhead, Pose.class).degrees("heading").build();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Pose out = new Pose();
        playhead.update(TICK / 2);
        List<Long> bytes = new ArrayList<>();
        for (int frame = 0; frame < 20; frame++) {
            playhead.update(TICK);
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int each : entities) {
                sampler.sample(each, out);
            }
            bytes.add(threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(out.place.x).isEqualTo(20.5f);
        // Finding a tick in a page's history takes a few small objects, whatever the number of samples.
        // The median, because the JVM also allocates on this thread now and then, as it compiles.
        bytes.sort(null);
        assertThat(bytes.get(bytes.size() / 2)).isLessThan(entities.length);
    }
}
