package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Artemis keeps nothing for a light flight until it has to. A game cannot tell when that is. */
class LightIdsTest {
    public static final class Label extends Component {
        int number;
    }

    private final Range range = newRange();
    private final int room = range.room("a", empty().sensor(0, barAt(10)).wall(barAt(30)));
    private final ComponentMapper<Label> labels = range.world.getMapper(Label.class);

    private static Range newRange() {
        return new Range(Way.LIGHT_FROM_A_LAUNCHER, Fidelity.builder(), new History());
    }

    private boolean isActive(int entity) {
        return range.world.getEntityManager().isActive(entity);
    }

    private int launchUntilItHas(int id) {
        for (int tries = 0; tries < 1000; tries++) {
            int flight = range.launch(room, shot());
            if (flight == id) {
                return flight;
            }
            range.world.delete(flight);
            range.run(1);
        }
        throw new AssertionError("Id " + id + " was never handed out again.");
    }

    @Test
    void itIsActiveAndHasItsStableIdFromItsLaunchUntilItsPurge() {
        int flight = range.launch(room, shot());
        long stableId = range.simulation.stableId(flight);
        assertThat(isActive(flight)).isTrue();
        assertThat(range.simulation.entity(stableId)).isEqualTo(flight);

        range.world.delete(flight);
        range.world.delete(flight);
        assertThat(range.simulation.isAlive(flight)).isFalse();
        assertThat(range.simulation.entity(stableId)).isEqualTo(-1);
        assertThat(range.simulation.stableId(flight)).isEqualTo(stableId);
        assertThat(isActive(flight)).isTrue();

        range.run(1);
        assertThat(isActive(flight)).isFalse();
        assertThat(range.simulation.stableId(flight)).isZero();
        assertThat(isActive(launchUntilItHas(flight))).isTrue();
    }

    @Test
    void aComponentGivenAfterItsDeletionDoesNotReachTheNextOwnerOfItsId() {
        int flight = range.launch(room, shot());
        range.world.delete(flight);
        labels.create(flight);
        range.run(1);

        assertThat(labels.has(launchUntilItHas(flight))).isFalse();
    }

    @Test
    void aListenerAddedBetweenItsDeletionAndTheFlushHearsOfThatOnce() {
        int flight = range.launch(room, shot());
        range.run(1);
        range.world.delete(flight);
        List<Integer> removed = new ArrayList<>();
        range.world
                .getAspectSubscriptionManager()
                .get(Aspect.all())
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {}

                    @Override
                    public void removed(IntBag entities) {
                        for (int i = 0; i < entities.size(); i++) {
                            removed.add(entities.get(i));
                        }
                    }
                });
        range.run(2);

        assertThat(removed).containsExactly(flight);
        assertThat(isActive(flight)).isFalse();
    }

    @Test
    void itsChildOutsideTheSimulationGoesWithIt() {
        range.sink(room, 0);
        int child = range.simulation.createOutside(range.launch(room, shot()));
        range.simulation.advance(9);
        assertThat(range.simulation.isAlive(child)).isTrue();

        range.simulation.advance(1);
        assertThat(range.simulation.isAlive(child)).isFalse();
    }

    @Test
    void aShotPassesTheSlotOfADeletedRecipientInEveryRoomThoughAnotherHasItsId() {
        int other = range.room("b", empty().sensor(0, barAt(10)).wall(barAt(30)));
        int target = range.target(room, 0);
        range.rooms.bind(other, 0, target);
        for (int volley = 0; volley < 3; volley++) {
            range.launch(room, shot());
            range.launch(other, shot());
            range.run(1);
        }
        range.world.delete(target);
        range.run(1);
        assertThat(range.world.create()).isEqualTo(target);
        range.launch(other, shot());
        range.run(20);

        assertThat(range.log).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aComponentThatItIsGivenIsSubscribedRewoundAndSavedAndGoesWithIt(Level level, @TempDir Path folder) {
        range.rooms.pinAll(level);
        range.sink(room, 0);
        Timeline timeline = range.world.getSystem(Timeline.class);
        EntitySubscription labelled = range.world.getAspectSubscriptionManager().get(Aspect.all(Label.class));
        int flight = range.launch(room, shot());
        for (int tick = 1; tick <= 12; tick++) {
            range.run(1);
            if (tick == 3) {
                labels.create(flight).number = 7;
            }
            timeline.record();
        }
        assertThat(labels.has(flight)).isFalse();

        timeline.seek(2);
        assertThat(labels.has(flight)).isFalse();
        timeline.seek(5);
        assertThat(labels.get(flight).number).isEqualTo(7);
        assertThat(labelled.getActiveEntityIds().get(flight)).isTrue();
        assertThat(range.flights.cargo(flight)).isEqualTo(Range.CARGO);

        Range loaded = newRange();
        ComponentMapper<Label> loadedLabels = loaded.world.getMapper(Label.class);
        Saves saves = Saves.builder("range").build();
        saves.save(range.world, folder.resolve("save"));
        saves.load(loaded.world, folder.resolve("save"));
        assertThat(loadedLabels.get(flight).number).isEqualTo(7);
        assertThat(loaded.flights.cargo(flight)).isEqualTo(Range.CARGO);
        range.run(4);
        loaded.run(4);
        assertThat(loaded.simulation.digest()).isEqualTo(range.simulation.digest());

        range.run(1);
        assertThat(labelled.getEntities().isEmpty()).isTrue();
        assertThat(labels.has(launchUntilItHas(flight))).isFalse();
    }
}
