package dev.offstage.history.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.DataFormatException;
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

    @Property(tries = 200, seed = "34")
    void bytesGiveBackEveryNumber(@ForAll long seed) {
        Bytes out = new Bytes(0);
        for (long number : numbers(seed)) {
            out.reserve(2);
            out.put(number);
            out.put(Bytes.zigzag(number));
        }
        Bytes in = new Bytes(out.trimmed(), 0);
        long[] read = LongStream.range(0, 2L * numbers(seed).length)
                .map(i -> i % 2 == 0 ? in.get() : Bytes.unzigzag(in.get()))
                .toArray();
        assertThat(read)
                .isEqualTo(LongStream.of(numbers(seed))
                        .flatMap(number -> LongStream.of(number, number))
                        .toArray());
        assertThat(in.at).isEqualTo(out.at);
    }

    @Property(tries = 200, seed = "35")
    void bitsAreReadAsTheyWereWritten(@ForAll long seed) {
        BitCoder writer = new BitCoder();
        List<Long> written = code(writer, seed);
        assertThat(code(new BitCoder(writer.toArray()), seed)).isEqualTo(written);
    }

    @Property(tries = 300, seed = "37")
    void deflatedBytesFillExactlyTheirOwnLength(@ForAll long seed) throws DataFormatException {
        Random random = new Random(seed);
        byte[] data = new byte[3 + random.nextInt(1 << random.nextInt(17))];
        for (int i = 0, variety = 1 << random.nextInt(9); i < data.length; i++) {
            data[i] = (byte) random.nextInt(variety);
        }
        int length = data.length - 2;
        byte[] packed = Deflate.pack(data, 1, length, 1 + random.nextInt(9));
        byte[] out = new byte[data.length];
        out[0] = data[0];
        out[length + 1] = data[length + 1];

        assertThat(Deflate.unpack(packed, 0, packed.length, out, 1, length)).isTrue();
        assertThat(out).isEqualTo(data);
        assertThat(Deflate.unpack(packed, 0, packed.length, out, 1, length - 1)).isFalse();
        assertThat(Deflate.unpack(packed, 0, packed.length, out, 1, length + 1)).isFalse();
        assertThat(Deflate.unpack(packed, 0, packed.length - 1, out, 1, length)).isFalse();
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
