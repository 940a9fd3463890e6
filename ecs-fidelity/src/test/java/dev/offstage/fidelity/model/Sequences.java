package dev.offstage.fidelity.model;

import dev.offstage.fidelity.model.Session.Keeping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs sequences of operations, and as a program, many with fresh seeds. */
public final class Sequences {
    static final int LENGTH = 60;

    /** Each operation as often as its weight says. */
    static final List<Operation> CHOICES = Arrays.stream(Operation.values())
            .flatMap(operation -> Collections.nCopies(operation.weight, operation).stream())
            .toList();

    /** An operation, and the seed of its own choices. */
    record Call(Operation operation, int seed) {
        @Override
        public String toString() {
            return operation + ":" + seed;
        }
    }

    private Sequences() {}

    static List<Call> ofSeed(long seed) {
        Random random = new Random(new Random(seed).nextLong());
        return Stream.generate(() -> new Call(CHOICES.get(random.nextInt(CHOICES.size())), random.nextInt(1000)))
                .limit(LENGTH)
                .toList();
    }

    /** Reads calls as they are printed, such as {@code "PLAY:12 SEEK:3"}. */
    static List<Call> parse(String text) {
        return Arrays.stream(text.split("[ ,]+"))
                .map(word -> word.split(":"))
                .map(parts -> new Call(Operation.valueOf(parts[0]), Integer.parseInt(parts[1])))
                .toList();
    }

    /** Returns the operations that had an effect. The end is a little play, since a restore is judged by its future. */
    static List<Operation> run(Keeping keeping, List<Call> calls, Consumer<Session> preparation) {
        Session session = new Session(keeping);
        preparation.accept(session);
        List<Operation> happened = new ArrayList<>();
        for (Call call : calls) {
            if (call.operation.runAndCheck(session, new Random(new Random(call.seed * 7919L).nextLong()))) {
                happened.add(call.operation);
            }
        }
        Operation.SLEEP.runAndCheck(session, new Random(0));
        return happened;
    }

    /** What a sequence throws, or null. */
    static Throwable failureOf(Keeping keeping, List<Call> calls, Consumer<Session> preparation) {
        try {
            run(keeping, calls, preparation);
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }

    private static List<Call> shrink(Keeping keeping, List<Call> calls) {
        List<Call> shortest = calls;
        for (int chunk = 16; chunk > 0; chunk /= 4) {
            for (int end = shortest.size(); end > 0; end -= chunk) {
                List<Call> shorter = new ArrayList<>(shortest);
                shorter.subList(Math.max(0, end - chunk), end).clear();
                shortest = failureOf(keeping, shorter, session -> {}) != null ? shorter : shortest;
            }
        }
        return shortest;
    }

    /**
     * Takes a number of seeds, the first seed, and after how many failures to stop. The seeds take the kinds of history in turn. Or takes
     * a kind of history and calls, as a failure prints them.
     */
    public static void main(String[] arguments) {
        if (!arguments[0].matches("\\d+")) {
            String calls = String.join(" ", Arrays.asList(arguments).subList(1, arguments.length));
            run(Keeping.valueOf(arguments[0]), parse(calls), session -> {});
            return;
        }
        int count = Integer.parseInt(arguments[0]);
        long first = arguments.length > 1 ? Long.parseLong(arguments[1]) : System.currentTimeMillis();
        int tolerated = arguments.length > 2 ? Integer.parseInt(arguments[2]) : 1;
        int failures = 0;
        long seed = first;
        for (; seed < first + count && failures < tolerated; seed++) {
            Keeping keeping = List.of(Keeping.values()).get(Math.floorMod(seed, Keeping.values().length));
            if (failureOf(keeping, ofSeed(seed), session -> {}) != null) {
                failures++;
                List<Call> calls = shrink(keeping, ofSeed(seed));
                System.out.println("Seed " + seed + " fails. To repeat it: fuzz/model " + keeping + " "
                        + calls.toString().replaceAll("[\\[\\],]", ""));
                failureOf(keeping, calls, session -> {}).printStackTrace(System.out);
            }
            if ((seed + 1 - first) % 500 == 0) {
                System.out.println((seed + 1 - first) + " of " + count + " seeds have run.");
            }
        }
        System.out.println((seed - first) + " seeds from " + first + " on: " + failures + " failed.");
        System.exit(failures == 0 ? 0 : 1);
    }
}
