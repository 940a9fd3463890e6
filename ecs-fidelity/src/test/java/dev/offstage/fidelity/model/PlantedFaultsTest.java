package dev.offstage.fidelity.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import dev.offstage.core.internal.Kernel;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.model.Meadow.Critter;
import dev.offstage.fidelity.model.Meadow.Halo;
import dev.offstage.fidelity.model.Meadow.Hat;
import dev.offstage.fidelity.model.Meadow.Spark;
import dev.offstage.fidelity.model.Session.Keeping;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each check of the model-based suite fires when the world is made to go wrong in its way. */
class PlantedFaultsTest {
    @SuppressWarnings("ImmutableEnumChecker")
    enum Fault {
        LOGIC_READS_THE_LEVEL(
                "the world",
                session -> session.game.probe.onTick = () -> {
                    session.game.score += session.game.rooms.level(session.game.room(1)) == Level.REAL ? 1 : 0;
                }),
        A_RESTORE_LOSES_WAITING_COMMANDS(
                "the world",
                session -> afterRestore(session, () -> {
                    session.world.getSystem(Kernel.class).input().setWaiting(List.of());
                })),
        A_RESTORE_AGES_SPARKS(
                "what is outside",
                session -> afterRestore(session, () -> {
                    each(
                            session,
                            Spark.class,
                            spark -> session.world.getMapper(Spark.class).get(spark).age++);
                })),
        REPEATED_TICKS_DRAW(
                "what is outside",
                session -> session.game.probe.onTick = () -> {
                    session.game.probe.frames += session.simulation.isResimulating() ? 1 : 0;
                }),
        ASKING_LOSES_A_DERIVED_COMPONENT(
                "asking",
                session -> afterRestore(session, () -> {
                    if (session.simulation.isResimulating()) {
                        each(session, Hat.class, session.world.getMapper(Hat.class)::remove);
                    }
                })),
        A_SEEK_LOSES_A_DERIVED_COMPONENT(
                "lives at both ticks",
                session -> afterRestore(session, () -> {
                    if (!session.simulation.isResimulating()) {
                        each(session, Hat.class, session.world.getMapper(Hat.class)::remove);
                    }
                })),
        A_RESTORE_DOUBLES_CHILDREN(
                "the facets' children",
                session -> afterRestore(session, () -> {
                    each(session, Critter.class, critter -> {
                        session.world.getMapper(Halo.class).create(session.simulation.createOutside(critter));
                    });
                })),
        A_ROLLBACK_LOGS_ANOTHER_EVENT(
                "the events",
                session -> session.game.probe.onTick = () -> {
                    if (session.simulation.isResimulating()) {
                        session.game.probe.onEvent.accept(0, 0);
                    }
                });

        final String check;
        final Consumer<Session> planting;

        Fault(String check, Consumer<Session> planting) {
            this.check = check;
            this.planting = planting;
        }
    }

    private static void afterRestore(Session session, Runnable action) {
        session.simulation.addRestoreListener(restore -> action.run());
    }

    private static void each(Session session, Class<? extends Component> type, IntConsumer action) {
        Arrays.stream(session.game.having(type)).forEach(action);
    }

    @ParameterizedTest
    @EnumSource
    void isFoundWithinTwentySequences(Fault fault) {
        assertThat(LongStream.range(0, 20)
                        .mapToObj(seed -> Sequences.failureOf(Keeping.DENSE, Sequences.ofSeed(seed), fault.planting))
                        .filter(Objects::nonNull)
                        .anyMatch(
                                failure -> String.valueOf(failure.getMessage()).contains(fault.check)))
                .as("a failure of the check on %s", fault.check)
                .isTrue();
    }
}
