package dev.offstage.kinematic.verify;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Settings;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns moves into a script by playing them. It goes for the places where resources are, since faults hide there. */
public final class RandomPlayer {
    private static final int LONGEST_RUN = 120;
    private static final int LAST_RUN = 20;
    private static final int LONGEST_REWIND = 300;

    /** Saves and loads are rare, since they are slow and a load clears the history that other moves need. */
    private static final int MOVES_PER_FILE = 100;

    private final Game game;
    private final List<Command> played = new ArrayList<>();
    private SplittableRandom random = new SplittableRandom(0);
    private RoomPlan lastRoom;

    public RandomPlayer(WorldPlan plan) {
        game = Game.builder(plan).detail(Detail.ABSTRACT).unlimitedHistory().build();
        lastRoom = plan.rooms().get(0);
    }

    /** A script that runs for at least so many ticks, and ends with a run. */
    public static Script script(WorldPlan plan, long seed, int ticks) {
        RandomPlayer player = new RandomPlayer(plan);
        SplittableRandom random = new SplittableRandom(seed);
        try (SaveSlots slots = new SaveSlots()) {
            boolean saved = false;
            for (long run = 0; run < ticks; ) {
                run += player.make(Move.random(random)).ticksRun();
                if (random.nextInt(MOVES_PER_FILE) == 0) {
                    Command command = saved ? new Command.Load(SaveSlots.NAME) : new Command.Save(SaveSlots.NAME);
                    player.game.apply(slots.forGame(player.game, command));
                    player.played.add(command);
                    saved = true;
                }
            }
        }
        player.lookAway();
        return player.script();
    }

    /** Runs on with a room abstract. A script in which every room stayed real would compare nothing. */
    public void lookAway() {
        play(new Command.Pin(lastRoom.name(), Detail.ABSTRACT));
        play(new Command.Run(LAST_RUN));
    }

    /** Plays a move. One that has nothing to act on runs a tick instead, but a redo undoes. */
    public Command make(Move move) {
        random = new SplittableRandom(move.seed());
        // Staying in one room lines up the sequences that matter, such as an edit and then a switch.
        lastRoom = random.nextBoolean() ? lastRoom : anyRoom();
        return play(choose(move.kind(), lastRoom).orElse(new Command.Run(1)));
    }

    /** Plays a command of the caller's own choice, such as a save. */
    public Command play(Command command) {
        game.apply(command);
        played.add(command);
        return command;
    }

    /** The game as it stands. */
    public Game game() {
        return game;
    }

    /** Everything played so far. */
    public Script script() {
        return Script.of(played);
    }

    private Optional<Command> choose(Move.Kind kind, RoomPlan room) {
        return switch (kind) {
            case RUN -> Optional.of(new Command.Run(random.nextInt(1, LONGEST_RUN + 1)));
            case STEP -> Optional.of(new Command.Run(random.nextInt(1, 4)));
            case FOCUS -> Optional.of(new Command.Focus(random.nextInt(3) == 0 ? null : room.name()));
            case PIN ->
                Optional.of(new Command.Pin(
                        room.name(),
                        random.nextBoolean()
                                ? Detail.AUTO
                                : pick(List.of(Detail.values())).orElseThrow()));
            case FORGET -> Optional.of(new Command.Forget());
            case AIM -> machine(room).map(machine -> aim(room, machine));
            case RECIPE -> machine(room).map(machine -> new Command.SetRecipe(name(machine), recipe()));
            case PLACE_LINE -> {
                Point from = busySpot(room).plus(random.nextInt(-40, 1), random.nextInt(-40, 41));
                yield Optional.of(new Command.PlaceLine(
                        room.name(),
                        random.nextInt(4) > 0,
                        from,
                        from.plus(random.nextInt(1, 100), random.nextInt(-80, 81))));
            }
            case PLACE_MACHINE -> {
                Point centre = busySpot(room);
                yield Optional.of(
                        new Command.PlaceMachine(room.name(), centre.plus(-24, -24), centre.plus(24, 24), recipe()));
            }
            case PLACE_FAN -> {
                Point centre = busySpot(room);
                yield Optional.of(new Command.PlaceFan(room.name(), centre.plus(-40, -60), centre.plus(40, 60)));
            }
            case PLACE_PORTAL -> {
                Point centre = busySpot(room);
                RoomPlan other = anyRoom();
                yield Optional.of(new Command.PlacePortal(
                        room.name(), centre.plus(-16, -16), centre.plus(16, 16), other.name(), busySpot(other)));
            }
            case PLACE_DOOR -> {
                Point centre = busySpot(room);
                ObjectName opener = machine(anyRoom()).map(this::name).orElse(null);
                yield Optional.of(
                        new Command.PlaceDoor(room.name(), centre.plus(-20, -40), centre.plus(20, 40), opener));
            }
            case MOVE -> pick(fixtures(room)).map(fixture -> new Command.Move(name(fixture), busySpot(room)));
            case TURN ->
                pick(fixtures(room)).map(fixture -> new Command.Turn(name(fixture), random.nextInt(-180, 180)));
            case SET -> pick(fixtures(room)).flatMap(this::set);
            case REMOVE -> pick(fixtures(room)).map(fixture -> new Command.Remove(name(fixture)));
            case FLICK ->
                Optional.of(new Command.Flick(room.name(), busySpot(room), random.nextInt(-180, 180), speed()));
            case SLEEP -> Optional.of(new Command.Sleep(random.nextInt(1, LONGEST_RUN + 1)));
            case UNDO -> game.undoable().map(edit -> new Command.Undo());
            case REDO ->
                game.redoable().<Command>map(edit -> new Command.Redo()).or(() -> choose(Move.Kind.UNDO, room));
            case BRANCH -> {
                int branches = game.timeline().branches().size();
                yield branches == 0
                        ? Optional.empty()
                        : Optional.of(new Command.SwitchBranch(1 + random.nextInt(branches)));
            }
            case REWIND ->
                Optional.of(new Command.Rewind(random.nextInt(1
                        + (int) Math.min(
                                random.nextBoolean() ? 4 : LONGEST_REWIND,
                                game.tick() - game.timeline().oldest()))));
        };
    }

    /** Half the shots are lobbed at another machine. */
    private Command aim(RoomPlan room, int machine) {
        if (random.nextBoolean()) {
            return new Command.Aim(name(machine), random.nextInt(-180, 180), speed());
        }
        Point from = game.planOf(machine).shape().centre();
        Point to = game.planOf(machine(room).orElseThrow()).shape().centre();
        double seconds = random.nextDouble(0.4, 1.5);
        double vx = (to.x() - from.x()) / seconds;
        double vy = (to.y() - from.y()) / seconds - room.gravity() * seconds / 2;
        double angle = Math.rint(StrictMath.atan2(vy, vx) * (1800 / Math.PI)) / 10;
        return new Command.Aim(
                name(machine), angle + 0.0, Math.min(Limits.MAGNITUDE, Math.rint(StrictMath.hypot(vx, vy))));
    }

    private Optional<Command> set(int fixture) {
        Map<String, String> settings = Settings.of(game.planOf(fixture).part());
        return pick(List.copyOf(settings.keySet()))
                .map(property -> property.equals("on") && "0".equals(settings.get("period")) ? "period" : property)
                .flatMap(property -> value(property)
                        .map(value -> new Command.SetProperty(name(fixture), property, value.toString())));
    }

    private Optional<?> value(String property) {
        return switch (property) {
            case "recipe" -> Optional.of(recipe());
            case "target" -> pick(fixtures(anyRoom())).map(this::name);
            case "opener" ->
                Optional.of(machine(anyRoom())
                        .map(machine -> name(machine).toString())
                        .orElse("none"));
            case "angle", "turn" -> Optional.of(random.nextInt(-180, 180));
            case "speed", "force" -> Optional.of(speed());
            case "restitution" -> Optional.of(random.nextInt(5) / 4.0);
            case "ticks", "period", "on" -> Optional.of(random.nextInt(5, 90));
            default -> Optional.of(random.nextInt(12));
        };
    }

    private RoomPlan anyRoom() {
        return pick(game.plan().rooms()).orElseThrow();
    }

    private int speed() {
        return switch (random.nextInt(10)) {
            case 0 -> 0;
            case 1 -> random.nextInt(20_000);
            default -> random.nextInt(100, 800);
        };
    }

    private Recipe recipe() {
        List<String> known = List.copyOf(game.counts().keySet());
        Supplier<List<Recipe.Term>> side =
                () -> List.of(new Recipe.Term(random.nextInt(1, 4), pick(known).orElse("ore")));
        return switch (random.nextInt(4)) {
            case 0 -> new Recipe(List.of(), side.get());
            case 1 -> new Recipe(side.get(), List.of());
            default -> new Recipe(side.get(), side.get());
        };
    }

    /** Where a resource of the room is about to be; anywhere, if there is none. In whole pixels. */
    private Point busySpot(RoomPlan room) {
        IntBag resources = game.flights().in(game.room(room.name()), new IntBag());
        Body body = new Body()
                .at(
                        random.nextDouble(room.bounds().width()),
                        random.nextDouble(room.bounds().height()));
        if (!resources.isEmpty()) {
            game.flights().body(resources.get(random.nextInt(resources.size())), body);
        }
        double seconds = random.nextDouble(0.2);
        return new Point(
                Math.rint(Math.min(
                        Math.max(body.x + body.vx * seconds, 0), room.bounds().width())),
                Math.rint(Math.min(
                        Math.max(body.y + body.vy * seconds, 0), room.bounds().height())));
    }

    private Optional<Integer> machine(RoomPlan room) {
        return pick(fixtures(room).stream()
                .filter(entity -> game.planOf(entity).part() instanceof Part.Machine)
                .toList());
    }

    private List<Integer> fixtures(RoomPlan room) {
        return IntStream.of(game.fixturesIn(game.room(room.name()))).boxed().toList();
    }

    private ObjectName name(int fixture) {
        return ObjectName.of(game.idOf(fixture));
    }

    private <T> Optional<T> pick(List<T> options) {
        return options.isEmpty() ? Optional.empty() : Optional.of(options.get(random.nextInt(options.size())));
    }
}
