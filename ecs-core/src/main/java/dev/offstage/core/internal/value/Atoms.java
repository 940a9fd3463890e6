package dev.offstage.core.internal.value;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The JDK's immutable values that are written as text in a save and hashed as that text. */
public final class Atoms {
    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.of(
            String.class, text -> text,
            UUID.class, UUID::fromString,
            BigInteger.class, BigInteger::new,
            BigDecimal.class, BigDecimal::new,
            Duration.class, Duration::parse,
            Instant.class, Instant::parse,
            LocalDate.class, LocalDate::parse,
            LocalDateTime.class, LocalDateTime::parse);

    private Atoms() {}

    static boolean isAtom(Class<?> type) {
        return isText(type)
                || Primitive.ofBox(type) != null
                || Enum.class.isAssignableFrom(type)
                || type == Class.class
                || type == Entity.class;
    }

    private static boolean isText(Class<?> type) {
        return PARSERS.containsKey(type);
    }

    /** The inverse of {@code toString()}. */
    public static Object parse(Class<?> type, String text) {
        return requireNonNull(PARSERS.get(type)).apply(text);
    }
}
