package dev.offstage.kinematic.factory;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.IntBag;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Small factories for tests, and a way to play them by script. */
final class Scene {
    static final int SIZE = 400;

    private Scene() {}

    /** A weightless room at a place in a row, so that a shot of 600 px/s covers 10 px a tick. */
    static RoomPlan room(String name, int column, ObjectPlan... objects) {
        return new RoomPlan(name, new Box(column * (double) SIZE, 0, SIZE, SIZE), 0, false, List.of(objects));
    }

    /** A machine 32 px wide, halfway up the room, that shoots to the right. */
    static ObjectPlan machine(int id, double x, String recipe, int ticks) {
        return new ObjectPlan(
                id,
                Shape.square(x, 200, 32),
                Part.Machine.of(recipe).withTicks(ticks).withAim(0, 600));
    }

    static ObjectPlan tuned(ObjectPlan machine, UnaryOperator<Part.Machine> change) {
        return machine.with(change.apply((Part.Machine) machine.part()));
    }

    /** Something across the whole height of the room. */
    static ObjectPlan barrier(int id, double x, Part part) {
        return new ObjectPlan(id, Shape.rectangle(x, 0, 10, SIZE), part);
    }

    static Game game(RoomPlan... rooms) {
        return Game.builder(WorldPlan.of(rooms)).build();
    }

    /** Plays lines of a script, which semicolons separate. */
    static Game play(Game game, String script) {
        Script.parse("script", script.replace(';', '\n')).play(game::apply);
        return game;
    }

    /** Plays at every fidelity, checks that the ends are the same, and returns the game that followed the focus. */
    static Game playAtEveryFidelity(WorldPlan plan, String script) {
        boolean history = script.contains("rewind");
        Game auto = play(Game.builder(plan).history(history).checkMarks(true).build(), script);
        for (Detail detail : List.of(Detail.REAL, Detail.PHYSICS, Detail.ABSTRACT)) {
            Game other = play(Game.builder(plan).detail(detail).history(history).build(), script);
            assertThat(other.digest()).as("digest at %s", detail).isEqualTo(auto.digest());
        }
        assertThat(auto.counts().values()).allMatch(Counts::balance);
        return auto;
    }

    /** Fills with the tick of each such happening from now on. */
    static List<Long> ticksOf(Happening happening, Game game) {
        List<Long> ticks = new ArrayList<>();
        game.listen((what, kind, room, machine, x, y) -> {
            if (what == happening) {
                ticks.add(game.tick());
            }
        });
        return ticks;
    }

    static int entity(Game game, String name) {
        return game.entity(ObjectName.parse(name));
    }

    static int[] resourcesIn(Game game, String room) {
        IntBag resources = game.flights().in(game.room(room), new IntBag());
        return Arrays.copyOf(resources.getData(), resources.size());
    }
}
