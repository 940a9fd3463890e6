package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.OffstageException;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A random world may outgrow its budget. The session is then played anew with the budget that the refusal names. */
final class TightBudget {
    private static final Pattern ADVICE = Pattern.compile("cannot hold one keyframe.* Raise maxBytes to (\\d+) ");

    /** No world of these tests needs as much, so to ask for it is a fault. */
    private static final long AMPLE = 1200 << 10;

    private TightBudget() {}

    /** @param session takes the least budget that it may use, which is 0 at first */
    static void play(LongConsumer session) {
        for (long least = 0; ; ) {
            try {
                session.accept(least);
                return;
            } catch (OffstageException refusal) {
                Matcher advice = ADVICE.matcher(refusal.getMessage());
                if (!advice.find()) {
                    throw refusal;
                }
                long advised = Long.parseLong(advice.group(1));
                assertThat(advised).isStrictlyBetween(least, AMPLE);
                least = advised;
            }
        }
    }
}
