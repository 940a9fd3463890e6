package dev.offstage.benchmarks.scene;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.town.Town;
import java.util.Locale;
import java.util.function.Function;

/** Sets up a factory by its name, and brings it to its steady state. */
public final class Ticks {
    private static final int TOWN_WARM_UP_TICKS = 3600;

    private Ticks() {}

    /**
     * Returns the action that runs one more tick.
     *
     * @param scene {@code town} or a {@link Factory}; how it is run; and how many rooms it has if not 1,000, with any idle
     *     ones after a plus sign. One room is real, except in {@code physics} and {@code abstract}.
     */
    public static Runnable of(String scene) {
        String[] words = scene.split(" ", -1);
        if (words[0].equals("town")) {
            return town(detailOf(words[1]))::step;
        }
        Factory factory = Factory.valueOf(words[0].toUpperCase(Locale.ROOT));
        String[] sizes = (words.length > 2 ? words[2] + "+0" : "1000+0").split("\\+", -1);
        int rooms = Integer.parseInt(sizes[0]);
        int idle = Integer.parseInt(sizes[1]);
        return switch (words[1]) {
            case "offstage", "physics", "abstract" -> factory.warm(rooms, idle, detailOf(words[1]), false)::step;
            default -> {
                Baseline baseline = baseline(words[1])
                        .apply(Game.builder(factory.plan(rooms, idle)).build());
                baseline.run(factory.warmUpTicks);
                yield () -> baseline.run(1);
            }
        };
    }

    /** What copies a game into the baseline of this name. */
    static Function<Game, Baseline> baseline(String name) {
        return switch (name) {
            case "entities" -> EntityFactory::new;
            case "stepped" -> SteppedFactory::new;
            case "countdown" -> CountdownFactory::new;
            case "arrays" -> ArrayFactory::new;
            case "queue" -> QueueFactory::new;
            case "wheel" -> WheelFactory::new;
            default -> throw new IllegalArgumentException("No way to run a factory is called " + name);
        };
    }

    private static Detail detailOf(String name) {
        return name.equals("offstage") ? Detail.AUTO : Detail.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static Game town(Detail detail) {
        Game game = Game.builder(Town.plan()).build();
        game.apply(new Command.Run(TOWN_WARM_UP_TICKS));
        game.apply(new Command.SetDetail(detail));
        return game;
    }
}
