package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.managers.TagManager;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A held rewind that writes back only the watched rooms, in a row of rooms whose flights cross over and reuse ids. */
class WatchedRewindTest {
    private static final int ROOMS = 6;
    private static final float DELTA = 1 / 64f;

    public static class Gun extends Component {
        int shots;
    }

    static final class Range extends BaseSystem {
        Simulation simulation;
        Rooms rooms;
        Flights flights;
        ComponentMapper<Gun> guns;
        final int[] ids = new int[ROOMS];
        final int[] gunIds = new int[ROOMS];
        int arrivals;

        @Derived
        int repeated;

        @Override
        protected void initialize() {
            for (int i = 0; i < ROOMS; i++) {
                ids[i] = rooms.create("room " + i, Layout.builder(10, 10).build());
                rooms.place(ids[i], 10 * i, 0, 10, 10);
                gunIds[i] = world.create();
                guns.create(gunIds[i]);
                rooms.join(gunIds[i], ids[i]);
            }
            flights.onArrival(arrival -> arrivals++);
        }

        @Override
        protected void processSystem() {
            repeated += simulation.isResimulating() ? 1 : 0;
            int i = simulation.dice().roll(1, 0, ROOMS);
            Body body = new Body().at(5, 5).velocity(guns.get(gunIds[i]).shots++ % 2 == 0 ? 40 : -25, 1);
            if (simulation.tick() % 3 == 0) {
                int shot = world.create();
                flights.launch(shot, ids[i], body, 30);
                world.getSystem(TagManager.class).register("newest", shot);
            } else {
                flights.launchLight(ids[i], body, 30, simulation.tick());
            }
        }

        World world() {
            return world;
        }

        String describe(int room) {
            IntBag inside = rooms.entities(room, new IntBag());
            return arrivals + " "
                    + IntStream.range(0, inside.size())
                            .map(inside::get)
                            .mapToObj(entity -> entity + " #" + simulation.stableId(entity) + " "
                                    + (guns.has(entity) ? guns.get(entity).shots : flights.body(entity, new Body())))
                            .collect(Collectors.joining("\n"));
        }
    }

    static final class Drawing extends BaseSystem {
        @Derived
        Runnable drawing = () -> {};

        @Override
        protected void processSystem() {
            drawing.run();
        }
    }

    private final Range range = new Range();
    private final Drawing drawing = new Drawing();
    private final World world = new World(new WorldConfigurationBuilder()
            .with(Fidelity.builder().motion(new Ballistics()).build())
            .with(History.builder()
                    .runAgain(50)
                    .rewindWatchedRooms()
                    .presentation(Drawing.class)
                    .build())
            .with(new TagManager(), range, drawing)
            .build());
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Playhead playhead =
            Playhead.builder(timeline).fixedStep(DELTA).rewind(3, 0).build();

    // Each by tick.
    private final List<Integer> focus = new ArrayList<>();
    private final List<String> seen = new ArrayList<>();
    private final List<String> seenInRoom2 = new ArrayList<>();
    private final List<Long> digests = new ArrayList<>();

    /** Plays 220 ticks, with a move to another room every 40. */
    WatchedRewindTest() {
        world.setDelta(DELTA);
        for (int tick = 0; tick <= 220; tick++) {
            range.rooms.focus(range.ids[tick / 40]);
            if (tick > 0) {
                world.process();
            }
            timeline.record();
            focus.add(range.ids[tick / 40]);
            seen.add(range.describe(range.ids[tick / 40]));
            seenInRoom2.add(range.describe(range.ids[2]));
            digests.add(range.simulation.digest());
        }
    }

    private int rewind(int frames) {
        playhead.holdRewind(true);
        for (int i = 0; i < frames; i++) {
            playhead.update(DELTA);
        }
        assertThat(timeline.isRewoundInPart()).isTrue();
        return (int) timeline.tick();
    }

    private void assertSameFuture() {
        while (timeline.tick() < 220) {
            assertThat(range.simulation.digest()).isEqualTo(digests.get((int) timeline.tick()));
            world.setDelta(DELTA);
            world.process();
        }
        assertThat(range.simulation.digest()).isEqualTo(digests.get(220));
    }

    @Test
    void eachFrameShowsWhatWasWatchedThenAndRunsNoTick() {
        for (int tick = rewind(1); tick > 10; tick = rewind(1)) {
            assertThat(range.rooms.focused()).containsExactly(focus.get(tick));
            assertThat(range.describe(focus.get(tick))).isEqualTo(seen.get(tick));
            assertThat(timeline.isRewoundInPart()).isTrue();
        }
        assertThat(range.repeated).isZero();

        playhead.holdRewind(false);
        playhead.update(0);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertSameFuture();
    }

    @Test
    void playingOnReplaysTheWatchedRoomsUpToThePresent() {
        rewind(40);
        playhead.holdRewind(false);

        for (int tick = (int) timeline.tick() + 1; tick < 220; tick++) {
            playhead.update(DELTA);
            assertThat(range.describe(focus.get(tick))).isEqualTo(seen.get(tick));
        }
        assertThat(range.repeated).isZero();
        playhead.update(DELTA);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertThat(range.simulation.digest()).isEqualTo(digests.get(220));
    }

    static Stream<Named<Consumer<Range>>> questions() {
        return Stream.of(
                Named.of("a tick", range -> range.simulation.advance(1)),
                Named.of("a digest", range -> range.simulation.digest()),
                Named.of("a room", range -> range.rooms.entities(range.ids[0], new IntBag())),
                Named.of("its flights", range -> range.flights.in(range.ids[0], new IntBag())),
                Named.of("an entity", range -> range.rooms.roomOf(range.gunIds[0])),
                Named.of("a life", range -> range.simulation.isAlive(range.gunIds[0])),
                Named.of("a component", range -> range.guns.has(range.gunIds[0])),
                Named.of("an edit", range -> range.world().edit(range.gunIds[0])),
                Named.of("a focus", range -> range.rooms.focus(range.ids[0])),
                Named.of("a command", range -> range.simulation.input().apply(world -> {})));
    }

    @ParameterizedTest
    @MethodSource("questions")
    void askingForMoreBringsTheWholeWorldToTheTick(Consumer<Range> question) {
        rewind(25);

        question.accept(range);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertSameFuture();
    }

    @Test
    void theHoldMovesTheWholeWorldOnlyOnceTheGameKeepsAsking() {
        rewind(5);
        range.simulation.digest();
        rewind(5);
        range.simulation.digest();

        playhead.update(DELTA);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertSameFuture();
    }

    @Test
    void lettingGoKeepsAWriteToAWatchedEntity() {
        int gun = range.gunIds[rewind(25) / 40];
        range.guns.get(gun).shots = 1000;

        playhead.holdRewind(false);
        playhead.update(0);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertThat(range.guns.get(gun).shots).isEqualTo(1000);
    }

    @Test
    void aTickOfTheGamesOwnRunsOnTheWholeWorld() {
        int tick = rewind(25);

        world.process();

        assertThat(timeline.tick()).isEqualTo(tick + 1);
        assertSameFuture();
    }

    @Test
    void thePresentComesBackThoughItHadNoKeyframe() {
        rewind(3);

        timeline.seek(220);

        assertThat(range.simulation.digest()).isEqualTo(digests.get(220));
    }

    @Test
    void aWriteToAWatchedEntityIsKeptAndASpawnIsRefused() {
        int tick = rewind(25);
        range.guns.get(range.gunIds[tick / 40]).shots = 1000;
        timeline.record();
        playhead.step(0);
        timeline.seek(tick - 1);
        timeline.seek(tick);
        assertThat(range.guns.get(range.gunIds[tick / 40]).shots).isEqualTo(1000);

        playhead.step(300);
        rewind(5);
        world.create();
        assertThatThrownBy(timeline::record).hasMessageContaining("input().apply");
    }

    @Test
    void aMapperReadsAndWritesAnotherRoomAtTheWorldsTick() {
        int tick = rewind(50);

        int shots = range.guns.get(range.gunIds[0]).shots++;
        timeline.record();
        timeline.seek(tick - 1);
        timeline.seek(tick);

        assertThat(range.guns.get(range.gunIds[0]).shots--).isEqualTo(shots + 1);
        assertThat(range.simulation.digest()).isEqualTo(digests.get(tick));
    }

    @Test
    void anEntityOfAnotherRoomThatIsDeletedStaysDeleted() {
        rewind(25);

        world.delete(range.gunIds[0]);
        timeline.record();

        assertThat(range.simulation.isAlive(range.gunIds[0])).isFalse();
    }

    @Test
    void aRestoreListenerThatReadsAnotherRoomEndsUpWithTheWorldsTick() {
        int[] heard = {0};
        range.simulation.addRestoreListener(restore -> heard[0] = range.guns.get(range.gunIds[0]).shots);
        playhead.holdRewind(true);

        playhead.update(20 * DELTA);

        assertThat(timeline.isRewoundInPart()).isFalse();
        assertThat(heard[0]).isEqualTo(range.guns.get(range.gunIds[0]).shots);
        assertSameFuture();
    }

    @Test
    void drawingLeavesNoTraceAndMayAskOnlyAboutWhatIsWatched() {
        int tick = rewind(25);
        drawing.drawing =
                () -> range.guns.get(range.gunIds[tick / 40]).shots += 1 + range.guns.create(world.create()).shots;
        timeline.draw(DELTA);
        assertThat(range.describe(focus.get(tick))).isEqualTo(seen.get(tick));

        drawing.drawing = () -> range.describe(range.ids[0]);
        assertThatThrownBy(() -> timeline.draw(DELTA)).hasMessageContaining("isRewoundInPart");
        drawing.drawing = () -> {};
        assertSameFuture();
    }

    @Test
    void aRoomThatWasNotWatchedThenCostsOneSeekForManyFrames() {
        range.rooms.focus(range.ids[2]);
        playhead.holdRewind(true);
        int seeks = 0;

        while (timeline.tick() > 10) {
            int repeated = range.repeated;
            playhead.update(DELTA);
            boolean sought = range.repeated > repeated;
            seeks += sought ? 1 : 0;
            int tick = (int) timeline.tick();
            assertThat(range.describe(range.ids[2])).isEqualTo(seenInRoom2.get(tick));
            assertThat(range.rooms.focused()).containsExactly(range.ids[2]);
            assertThat(timeline.isRewoundInPart()).isEqualTo(!sought);
        }

        assertThat(seeks).isEqualTo(2);
        assertSameFuture();
    }
}
