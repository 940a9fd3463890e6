package example;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.systems.IteratingSystem;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.EventLog;

/** A game for two, which knows nothing of networks: they run along a track, and the first to reach the coin has it. */
public final class Coins extends IteratingSystem {
    private static final int TRACK = 24;

    enum Sound {
        CLINK
    }

    public static final class Runner extends Component {
        public int place;
        public int coins;
    }

    public static final class Coin extends Component {
        public int place = TRACK / 2;
    }

    /** What a player does on one tick: a step to the left, to the right, or none. */
    record Step(int player, int direction) implements Edit {
        @Override
        public void apply(World world) {
            Coins game = world.getSystem(Coins.class);
            Runner runner = game.runners.get(game.players[player]);
            runner.place = Math.max(0, Math.min(TRACK, runner.place + direction));
        }
    }

    private Simulation simulation;
    private Timeline timeline;
    private ComponentMapper<Runner> runners;
    private ComponentMapper<Coin> coins;
    private final int[] players = new int[2];
    private int coin;
    EventLog<Sound> sounds;

    private Coins() {
        super(Aspect.all(Runner.class));
    }

    static World newWorld() {
        return new World(new WorldConfigurationBuilder().with(new Coins()).with(new History()).build());
    }

    @Override
    protected void initialize() {
        sounds = EventLog.of(timeline, Sound.class);
        for (int player = 0; player < 2; player++) {
            players[player] = world.create();
            runners.create(players[player]).place = player * TRACK;
        }
        coin = world.create();
        coins.create(coin);
    }

    @Override
    protected void process(int entity) {
        Runner runner = runners.get(entity);
        if (runner.place == coins.get(coin).place) {
            runner.coins++;
            sounds.log(Sound.CLINK, 0, entity, 0, runner.place, 0);
            coins.get(coin).place = simulation.dice().roll(simulation.stableId(entity), runner.coins, TRACK);
        }
    }

    /** Where the coin is from a player: -1, 0 or 1. */
    int towardsTheCoin(int player) {
        return Integer.signum(coins.get(coin).place - runners.get(players[player]).place);
    }

    String score() {
        return runners.get(players[0]).coins + " to " + runners.get(players[1]).coins;
    }
}
