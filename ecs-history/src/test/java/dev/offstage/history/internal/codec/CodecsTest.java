package dev.offstage.history.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CodecsTest {
    /** Of every width, with and without trailing zeros. */
    private static long[] numbers(long seed) {
        Random random = new Random(seed);
        return LongStream.concat(
                        LongStream.range(0, 64).flatMap(bit -> LongStream.of(1L << bit, (1L << bit) - 1, -1L << bit)),
                        random.longs(300).map(bits -> bits >>> random.nextInt(64) << random.nextInt(64)))
                .toArray();
    }

    @Property(tries = 20, seed = "34")
    void bytesGiveBackEveryNumber(@ForAll long seed) {
        Bytes out = new Bytes(0);
        for (long number : numbers(seed)) {
            out.reserve(2);
            out.put(number);
            out.put(Bytes.zigzag(number));
        }
        Bytes in = new Bytes(out.trimmed(), 0);
        for (long number : numbers(seed)) {
            assertThat(in.get()).isEqualTo(number);
            assertThat(Bytes.unzigzag(in.get())).isEqualTo(number);
        }
        assertThat(in.at).isEqualTo(out.at);
    }

    @Property(tries = 20, seed = "35")
    void bitsAreReadAsTheyWereWritten(@ForAll long seed) {
        BitCoder writer = new BitCoder();
        List<Long> written = code(writer, seed);
        assertThat(code(new BitCoder(writer.toArray()), seed)).isEqualTo(written);
    }

    private static List<Long> code(BitCoder coder, long seed) {
        Random random = new Random(seed);
        List<Long> coded = new ArrayList<>();
        for (long number : numbers(seed)) {
            long given = coder.reading ? 0 : number;
            int count = random.nextInt(65);
            coded.add(coder.rice(given, random.nextInt(64)));
            coded.add(coder.bits(count == 0 ? 0 : given >>> -count, count));
            coded.add(coder.flag(given < 0) ? 1L : 0L);
        }
        return coded;
    }
}
