package dev.offstage.inspector;

import static java.util.Objects.requireNonNull;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.OffstageException;
import dev.offstage.history.History;
import dev.offstage.history.save.Saves;
import dev.offstage.inspector.internal.api.Api;
import dev.offstage.inspector.internal.api.Game;
import dev.offstage.inspector.internal.api.OpenFiles;
import dev.offstage.inspector.internal.server.Scheduler;
import dev.offstage.inspector.internal.server.Server;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The plugin that serves a web page about a world's past. Add it beside {@link History}, and open the address that it
 * prints. It listens on loopback only, changes nothing unless the game {@link Builder#allowSeeking() allows} it, and never
 * keeps the JVM alive.
 *
 * <p>It answers on the world's thread, whenever the game records or draws its timeline or updates a playhead. A loop that
 * does none of these, as in a pause without a playhead, calls {@link #poll}. An inspector serves one world, until either is closed.
 * Only {@link #address} and {@link #close} are for any thread.
 *
 * <p>Each request needs the random token in its path and a {@code Host} of {@code 127.0.0.1} or {@code localhost}, and
 * one from another origin is refused. The page loads nothing from the network, and shows the game's strings as text. It
 * needs the JDK's {@code jdk.httpserver} module, so it is not for Android.
 *
 * <p>With no request waiting, it costs a look at an empty queue after each record. A step of a query cannot be cut
 * short, and one that resimulates a tick or takes a digest reads the whole world. After one that overruns the budget,
 * the inspector rests in proportion, for up to half a second. The map shows the levels that the rooms have now, and the
 * audit watches the game only while its view is open.
 */
public final class Inspector implements ArtemisPlugin, AutoCloseable {
    private record Running(Server server, Scheduler scheduler, Api api) {
        void takeTurn() {
            scheduler.takeTurn();
            api.stopUnusedAudit();
        }
    }

    private final int port;
    private final Duration budget;
    private final @Nullable Consumer<Runnable> mover;
    private final Consumer<URI> announcer;
    private volatile @Nullable Running running;

    /** An inspector with every default: a free port, read-only, and 4 ms of each frame. */
    public Inspector() {
        this(new Builder());
    }

    private Inspector(Builder builder) {
        port = builder.port;
        budget = builder.budget;
        mover = builder.mover;
        announcer = builder.announcer;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public void setup(WorldConfigurationBuilder builder) {
        builder.with(WorldConfigurationBuilder.Priority.LOWEST, new InspectorSystem(this));
    }

    /** Adds the inspector to a plain configuration, which has history already. */
    public WorldConfiguration addTo(WorldConfiguration configuration) {
        return configuration.setSystem(new InspectorSystem(this));
    }

    /**
     * Serves a world that was built without the plugin, and returns at once.
     *
     * @throws OffstageException if the world has no history, or the port is taken
     */
    public void attach(World world) {
        Game game = new Game(world, mover);
        game.timeline().onIdle(start(new Api(game))::takeTurn);
    }

    /**
     * Loads a save, or plays a replay, and serves that with no game running. It returns once the inspector is closed or
     * the thread is interrupted.
     *
     * <p>A save has one tick, and so no past. If history cannot keep the whole of a replay, the page offers to play it
     * to the tick that is chosen.
     *
     * @param worlds builds an empty world as the game does, with history
     * @throws OffstageException if the file cannot be read, or the port is taken
     */
    public void open(Supplier<World> worlds, Saves saves, Path file) {
        show(worlds, noted -> OpenFiles.one(noted, saves, file));
    }

    /** As {@link #open}, for two replays of one game side by side, from their first difference. It builds two worlds. */
    public void compare(Supplier<World> worlds, Saves saves, Path left, Path right) {
        show(worlds, noted -> OpenFiles.two(noted, saves, left, right));
    }

    private void show(Supplier<World> worlds, Function<Supplier<World>, Api> opening) {
        List<World> built = new ArrayList<>();
        try {
            Running started = start(opening.apply(() -> {
                built.add(worlds.get());
                return built.get(built.size() - 1);
            }));
            // The game's way to build a world may add an inspector.
            // Its address has been printed by now, and has to work too.
            for (World world : built) {
                InspectorSystem own = world.getSystem(InspectorSystem.class);
                if (own != null) {
                    own.inspector().requireRunning().server().handOverTo(started.scheduler());
                }
            }
            started.scheduler().workUntilClosed();
        } finally {
            close();
            built.forEach(World::dispose);
        }
    }

    private Running start(Api api) {
        if (running != null) {
            throw new OffstageException("This inspector has a world already. Give each world an Inspector of its own.");
        }
        Scheduler scheduler = new Scheduler(api::begin, budget, System::nanoTime);
        Running started = new Running(new Server(port, scheduler), scheduler, api);
        running = started;
        announcer.accept(started.server().address());
        return started;
    }

    /** The page's address, with its token. It is refused before the inspector has a world. */
    public URI address() {
        return requireRunning().server().address();
    }

    /** Answers the requests that wait, within the budget. Call it between ticks, on each frame of a pause. */
    public void poll() {
        requireRunning().takeTurn();
    }

    /** Does nothing but answer, until the inspector is closed or the thread is interrupted. For a game that has ended. */
    public void serve() {
        requireRunning().scheduler().workUntilClosed();
    }

    private Running requireRunning() {
        Running now = running;
        if (now == null) {
            throw new OffstageException("The inspector has no world yet. Add it to one, or call attach(world).");
        }
        return now;
    }

    /** Stops listening. Disposing of a world that has the plugin does so too. */
    @Override
    public void close() {
        Running now = running;
        if (now != null) {
            now.scheduler().close();
            now.server().close();
        }
    }

    /** Options for an {@link Inspector}. A value out of range is refused at once with an {@link OffstageException}. */
    public static final class Builder {
        private int port;
        private Duration budget = Duration.ofMillis(4);
        private @Nullable Consumer<Runnable> mover;
        private Consumer<URI> announcer = address -> System.out.println("Offstage inspector: " + address);

        private Builder() {}

        /** The port to listen on. The default, 0, picks a free one. */
        public Builder port(int port) {
            if (port < 0 || port > 65_535) {
                throw new OffstageException("The port is " + port + ": use 1 to 65535, or 0 for any that is free.");
            }
            this.port = port;
            return this;
        }

        /**
         * How much of each sixtieth of a second requests may take from the game; 4 ms by default. Queries work in small
         * steps. After one that overruns, the inspector rests for longer.
         */
        public Builder budget(Duration budget) {
            if (budget.isNegative() || budget.isZero() || budget.compareTo(Scheduler.FRAME) > 0) {
                throw new OffstageException("The budget is " + budget + ": use more than 0, and at most 16 ms.");
            }
            this.budget = budget;
            return this;
        }

        /** Lets the page take the game to a kept tick, or to a branch. Playing on from there drops the future, as ever. */
        public Builder allowSeeking() {
            return allowSeeking(Runnable::run);
        }

        /** The same for a game that has more to do, such as to pause. It gets each move, to run now or between later ticks. */
        public Builder allowSeeking(Consumer<Runnable> mover) {
            this.mover = requireNonNull(mover);
            return this;
        }

        /** Says whom to tell the address. By default it is printed to standard output, on one line. */
        public Builder onAddress(Consumer<URI> listener) {
            announcer = requireNonNull(listener);
            return this;
        }

        /** The plugin, for one world. */
        public Inspector build() {
            return new Inspector(this);
        }
    }
}
