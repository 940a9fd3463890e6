package dev.offstage.core.internal.types;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JDK's immutable values that are written as text in a save and hashed as that text. */
public final class Atoms {
    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.ofEntries(
            Map.entry(String.class, text -> text),
            Map.entry(UUID.class, UUID::fromString),
            Map.entry(URI.class, URI::create),
            Map.entry(BigInteger.class, BigInteger::new),
            Map.entry(BigDecimal.class, BigDecimal::new),
            Map.entry(Duration.class, Duration::parse),
            Map.entry(Period.class, Period::parse),
            Map.entry(Instant.class, Instant::parse),
            Map.entry(LocalDate.class, LocalDate::parse),
            Map.entry(LocalTime.class, LocalTime::parse),
            Map.entry(LocalDateTime.class, LocalDateTime::parse),
            Map.entry(OffsetDateTime.class, OffsetDateTime::parse),
            Map.entry(ZonedDateTime.class, ZonedDateTime::parse));

    private Atoms() {}

    public static boolean isAtom(Class<?> type) {
        return isText(type)
                || Primitive.ofBox(type) != null
                || Enum.class.isAssignableFrom(type)
                || type == Class.class
                || type == Entity.class
                || type == ComponentRef.class
                || type == HeldReference.class;
    }

    private static boolean isText(Class<?> type) {
        return PARSERS.containsKey(type);
    }

    /** The inverse of {@code toString()}. */
    public static Object parse(Class<?> type, String text) {
        return requireNonNull(PARSERS.get(type)).apply(text);
    }

    /** Whether two leaves are interchangeable: one object, or atoms that are equal to the bit. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a == b || a == null || b == null || a.getClass() != b.getClass()) {
            return a == b;
        }
        // equals() takes any two NaNs for the same.
        Primitive primitive = Primitive.ofBox(a.getClass());
        return primitive != null ? primitive.unbox(a) == primitive.unbox(b) : isAtom(a.getClass()) && a.equals(b);
    }
}
