package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Production;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the player is after: to ship more in one minute than the factory ever has. Shipping is delivering to a machine
 * that makes nothing. What counts is clocks, or in a world without any, what its first such machine takes.
 */
public final class Goal {
    private static final String CLOCK = "clock";

    /** The built-in factory ships 90 a minute by itself. */
    private static final int LEAST_CLOCKS = 120;

    private static final int SAMPLES_A_MINUTE = Production.SAMPLES_A_MINUTE;
    private static final int SAMPLES_IN_BEST = 60 * SAMPLES_A_MINUTE;

    private final Game game;
    private final Notices notices;
    private @Nullable String resource;
    private long sample = -1;
    private int revision = -1;
    private long perMinute;
    private long bestMinute;

    Goal(Game game, Notices notices) {
        this.game = game;
        this.notices = notices;
        advance(0);
    }

    /** Null if nothing is shipped in this world. */
    public @Nullable String resource() {
        return resource;
    }

    /** Such as "1,200 clocks". */
    public String amount(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, CLOCK.equals(resource) && count != 1 ? "clocks" : resource);
    }

    public long shipped() {
        return resource == null ? 0 : game.production().used(resource);
    }

    /** The rate of the last minute, or of as much of it as has been played since the start or a load. */
    public long perMinute() {
        return perMinute;
    }

    /** The rate beside the target, in a few words. Just after a load there is no rate yet. */
    public String brief() {
        return (game.production().covers(1) ? String.format(Locale.ROOT, "%,d a minute, ", perMinute) : "")
                + String.format(Locale.ROOT, "goal %,d", target());
    }

    /** A sentence with those figures that are known yet. */
    public String figures() {
        if (game.production().covers(SAMPLES_A_MINUTE)) {
            return String.format(
                    Locale.ROOT,
                    "%,d a minute now, %,d in the best minute, and %,d in all.",
                    perMinute,
                    bestMinute,
                    shipped());
        }
        return game.production().covers(1)
                ? String.format(Locale.ROOT, "%,d a minute so far, and %,d in all.", perMinute, shipped())
                : String.format(Locale.ROOT, "%,d in all. The rates need a few seconds of play.", shipped());
    }

    /** Of the last hour. */
    public long bestMinute() {
        return bestMinute;
    }

    /** The next round number above the best minute, such as 40 or 300. Until a minute is over, its rate so far counts. */
    public long target() {
        long best = Math.max(bestMinute, perMinute);
        long step = 10;
        while (best >= 10 * step) {
            step *= 10;
        }
        return Math.max(CLOCK.equals(resource) ? LEAST_CLOCKS : 0, (best / step + 1) * step);
    }

    void advance(int sessionRevision) {
        long now = game.tick() / Production.SAMPLE_TICKS;
        if (now == sample && revision == sessionRevision) {
            return;
        }
        boolean playedOn = now == sample + 1 && !game.timeline().isInPast();
        long aimedAt = target();
        if (revision != sessionRevision) {
            resource = shippedResource();
        }
        sample = now;
        revision = sessionRevision;
        count();
        if (playedOn && bestMinute >= aimedAt) {
            notices.tell(String.format(
                    Locale.ROOT,
                    "Goal reached: %s shipped in a minute. The next is %,d.",
                    amount(bestMinute),
                    target()));
        }
    }

    private void count() {
        perMinute = 0;
        bestMinute = 0;
        if (resource != null) {
            double[] rates = game.production().usedPerMinute(resource, SAMPLES_IN_BEST, Production.SAMPLE_TICKS);
            for (int end = SAMPLES_A_MINUTE; end <= rates.length; end++) {
                double sum = Arrays.stream(rates, end - SAMPLES_A_MINUTE, end)
                        .filter(Double::isFinite)
                        .sum();
                bestMinute = Math.max(bestMinute, Math.round(sum / SAMPLES_A_MINUTE));
            }
            perMinute = game.production().usedPerMinute(resource);
        }
    }

    private @Nullable String shippedResource() {
        List<String> shipped = game.plan().rooms().stream()
                .flatMap(room -> room.objects().stream())
                .map(object -> object.part() instanceof Part.Machine machine ? machine.recipe() : Recipe.NONE)
                .filter(recipe -> recipe.outputs().isEmpty())
                .flatMap(recipe -> recipe.inputs().stream())
                .map(Recipe.Term::resource)
                .toList();
        return shipped.contains(CLOCK) ? CLOCK : shipped.stream().findFirst().orElse(null);
    }
}
