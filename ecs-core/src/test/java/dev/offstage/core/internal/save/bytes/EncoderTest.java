package dev.offstage.core.internal.save.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EncoderTest {
    @Property(tries = 200, seed = "36")
    void theDecoderReadsWhatWasWritten(@ForAll long number, @ForAll String text, @ForAll String name) {
        Encoder out = new Encoder();
        out.name(name);
        out.number(number);
        out.text(text + '\uD800');
        out.name(text);
        out.signed(number);
        out.name(name);
        Decoder in = new Decoder(out.toBytes());
        assertThat(List.of(in.name(), in.number(), in.text(), in.name(), in.signed(), in.name()))
                .containsExactly(name, number, text + '\uD800', text, number, name);
        assertThat(in.remaining()).isZero();
    }

    @Test
    void columnsAreReadInTheOrderInWhichTheyWereBegun() {
        Encoder out = Encoder.inColumns();
        Encoder first = out.column();
        out.column().name("ore");
        first.items().signed(-5);
        first.name("ore");
        out.number(9);
        Decoder in = Decoder.inColumns(out.toBytes());
        Decoder again = in.column();
        assertThat(List.of(in.column().name(), again.items().signed(), again.name()))
                .containsExactly("ore", -5L, "ore");
        assertThatThrownBy(in::requireEnd).hasMessageContaining("past its end");
        assertThat(in.number()).isEqualTo(9);
        in.requireEnd();
        assertThatThrownBy(in::column).hasMessageContaining("too few columns");
    }

    @Test
    void aCountIsNotBelievedBeyondTheEndOfTheFile() {
        Encoder out = new Encoder();
        out.number(1000);
        assertThatThrownBy(new Decoder(out.toBytes())::text).hasMessageContaining("damaged");
    }
}
