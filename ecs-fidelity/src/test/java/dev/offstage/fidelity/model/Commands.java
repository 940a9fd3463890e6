package dev.offstage.fidelity.model;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.fidelity.model.Meadow.Bone;
import dev.offstage.fidelity.model.Meadow.Critter;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** What the players of the meadow do. Each reads nothing but the world, and can be applied to any state of it. */
final class Commands {
    private Commands() {}

    static Edit random(Random random) {
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> new Hatch(random.nextInt(2), 2 + random.nextInt(8));
            case 3, 4 -> new Infect(random.nextInt(9), 1 + random.nextInt(5));
            case 5, 6, 7 -> new Send(random.nextInt(9), random.nextInt(2), random.nextInt(4));
            case 8 -> new Restart(random.nextInt(2));
            case 9 -> new Sweep();
            default -> new Buy(random.nextInt(8));
        };
    }

    /** How a command refuses. */
    static final class TooPoor extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooPoor() {
            super("not enough gold", null, true, false);
        }
    }

    /** Runs something whose commands may refuse. */
    static void tolerating(Runnable action) {
        try {
            action.run();
        } catch (TooPoor shownToThePlayer) {
            // The game plays on.
        }
    }

    interface Command extends Edit {
        void applyTo(Meadow game);

        @Override
        default void apply(World world) {
            Meadow game = world.getSystem(Meadow.class);
            game.probe.trap.inCommand = true;
            try {
                applyTo(game);
            } finally {
                game.probe.trap.inCommand = false;
            }
        }
    }

    private static void withCritter(Meadow game, int choice, IntConsumer action) {
        int[] critters = game.having(Critter.class);
        if (critters.length > 0) {
            action.accept(critters[choice % critters.length]);
        }
    }

    record Hatch(int room, int health) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.hatch(room, health);
        }
    }

    /** The same as a class, of which a game may have one instance for all its commands. */
    static final class ReusedHatch implements Command {
        final int[] values = new int[2];

        @Override
        public void applyTo(Meadow game) {
            game.hatch(values[0], values[1]);
        }
    }

    record Infect(int critter, int ticks) implements Command {
        @Override
        public void applyTo(Meadow game) {
            withCritter(game, critter, entity -> game.fevers.create(entity).left = ticks);
        }
    }

    record Send(int critter, int room, int x) implements Command {
        @Override
        public void applyTo(Meadow game) {
            withCritter(game, critter, it -> game.walkers.send(it, game.room(room), Meadow.FLOOR.centre(x, 2), 0.7));
        }
    }

    /** What changes where critters can go, or how they get there. */
    static Edit randomForWalkers(Random random) {
        return switch (random.nextInt(7)) {
            case 0, 1 -> new RuleDoor(random.nextInt(6));
            case 2 -> new GiveKeys(random.nextInt(9), random.nextInt(3));
            case 3 -> new SetTile(random.nextInt(2), random.nextInt(12), random.nextInt(3));
            case 4 -> new SetSpeed(random.nextInt(9), 0.2 * (1 + random.nextInt(20)));
            default -> new Chase(random.nextInt(9), 0.5 * random.nextInt(4), 0.3 * (1 + random.nextInt(10)));
        };
    }

    record RuleDoor(int choice) implements Command {
        @Override
        public void applyTo(Meadow game) {
            DoorRule none = DoorRule.NONE;
            List<DoorRule> rules = List.of(
                    none, none.lockedTo(1), none.oneWay(), none.oneWayBack(), none.withDelay(4), none.withCost(2));
            game.walkers.setRule(game.walkers.doors(game.room(0))[0], rules.get(choice));
        }
    }

    record GiveKeys(int critter, int keys) implements Command {
        @Override
        public void applyTo(Meadow game) {
            withCritter(
                    game,
                    critter,
                    it -> game.walkers.setKeys(it, LongStream.range(0, keys).toArray()));
        }
    }

    record SetTile(int room, int tile, int cost) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.rooms.setLayout(
                    game.room(room),
                    game.rooms.layout(game.room(room), TileGrid.class).with(tile % 4, tile / 4, cost));
        }
    }

    record SetSpeed(int critter, double speed) implements Command {
        @Override
        public void applyTo(Meadow game) {
            withCritter(game, critter, it -> game.walkers.setSpeed(it, speed));
        }
    }

    /** Sends a critter to within a distance of the nearest in another room, quick enough to pass others between two ticks. */
    record Chase(int critter, double distance, double speed) implements Command {
        @Override
        public void applyTo(Meadow game) {
            withCritter(game, critter, it -> {
                game.walkers.setSpeed(it, speed);
                int prey =
                        game.walkers.nearest(it, distance, other -> game.rooms.roomOf(other) != game.rooms.roomOf(it));
                if (prey >= 0) {
                    game.walkers.sendWithin(it, prey, distance);
                }
            });
        }
    }

    record Restart(int room) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.rooms.remove(game.room(room));
            game.makeRoom(Meadow.ROOMS.get(room));
            game.hatch(room, 5);
        }
    }

    record Sweep() implements Command {
        @Override
        public void applyTo(Meadow game) {
            for (int bone : game.having(Bone.class)) {
                if (game.simulation.stableId(bone) > 0) {
                    game.world().delete(bone);
                }
            }
        }
    }

    /** It has changed something by the time that it refuses. */
    record Buy(int price) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.score += price;
            if (game.purse().gold < price) {
                throw new TooPoor();
            }
            game.purse().gold -= price;
        }
    }

    /** The game queues this by itself. */
    record Reward(int critter) implements Edit {
        @Override
        public void apply(World world) {
            Meadow game = world.getSystem(Meadow.class);
            game.spring(Trap.Site.EDIT);
            if (game.simulation.isAlive(critter) && game.critters.has(critter)) {
                game.critters.get(critter).health++;
            }
        }
    }

    /** This and the next are written straight into the world. */
    record SetWarmth(int warmth) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.weathers.get(game.farm()).warmth = warmth;
        }
    }

    record Bury(int size) implements Command {
        @Override
        public void applyTo(Meadow game) {
            game.bones.create(game.world().create()).size = size;
        }
    }
}
