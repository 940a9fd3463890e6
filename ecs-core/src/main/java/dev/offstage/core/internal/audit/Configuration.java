package dev.offstage.core.internal.audit;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the lines of Java that an audit advises. They compile wherever they are pasted. */
final class Configuration {
    private static final String PRESET = "dev.offstage.history.preset.";
    private static final String ASSET_MANAGER = "com.badlogic.gdx.assets.AssetManager";

    /** The JDK's classes that are out of reach and never change. */
    private static final Set<Class<?>> UNCHANGING = Set.of(File.class, Locale.class, Pattern.class);

    private Configuration() {}

    static String trackStatic(Field field) {
        return call("trackStatics", field.getDeclaringClass(), ", \"" + field.getName() + "\"");
    }

    /**
     * Shares the refused object and nothing around it, unless the game may change that object itself.
     *
     * @param holder the field that holds it, or null for an element of a container
     */
    static String forRefused(Note note, Object refused, @Nullable Field holder) {
        Class<?> type = refused.getClass();
        if (Machinery.isPhysics(type)) {
            return note.fix() + "\n// For Box2D: " + PRESET + "GdxPreset.bodies(() -> physicsWorld).accept(state);";
        }
        boolean callback = Platform.isLambda(type) && holder != null;
        if (!callback && !cannotChange(type)) {
            return note.fix();
        }
        String shared = callback
                ? call("shared", requireNonNull(holder).getDeclaringClass(), ", \"" + holder.getName() + "\"")
                : call("shared", type, "");
        return type == File.class
                ? "state.shared(java.io.File.class, java.io.File::getPath, java.io.File::new);"
                : type == Locale.class
                        ? "state.shared(java.util.Locale.class, java.util.Locale::toLanguageTag, java.util.Locale::forLanguageTag);"
                        : shared
                                + "\n// A save finds those that a constant holds, or a system from the start. Give any other a key:"
                                + " state.shared(key, instance).";
    }

    private static boolean cannotChange(Class<?> type) {
        if (Platform.isJdk(type) || Platform.isLambda(type)) {
            return UNCHANGING.contains(type) || Machinery.isMachinery(type);
        }
        return Member.fieldsOf(type).stream()
                .allMatch(field -> Modifier.isFinal(field.getModifiers())
                        && (field.getType().isPrimitive() || field.getType() == String.class));
    }

    /** For a field that a save refuses, with the preset that gives its value a key if there is one. */
    static String forUnsavable(Note note, Stream<Field> statics) {
        if (note.detail().contains("GdxPreset.assets")) {
            return statics.filter(field -> field.getType().getName().equals(ASSET_MANAGER)
                            && Modifier.isPublic(field.getModifiers())
                            && isPublic(field.getDeclaringClass()))
                    .map(field -> field.getDeclaringClass().getCanonicalName() + "." + field.getName())
                    .sorted()
                    .findFirst()
                    .map(manager -> PRESET + "GdxPreset.assets(" + manager + ").accept(state);")
                    .orElse("// " + PRESET + "GdxPreset.assets(yourAssetManager).accept(state);\n" + note.fix());
        }
        return note.detail().contains("Transmuter is a shared")
                ? "// For contrib's M: " + PRESET + "ContribPreset.mappers().accept(state);\n" + note.fix()
                : note.fix();
    }

    private static String call(String method, Class<?> type, String rest) {
        if (isPublic(type)) {
            return "state." + method + "(" + type.getCanonicalName() + ".class" + rest + ");";
        }
        return "try { state." + method + "(Class.forName(\"" + type.getName() + "\")" + rest + "); }"
                + " catch (ClassNotFoundException e) { throw new IllegalStateException(e); }";
    }

    private static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && type.getCanonicalName() != null
                && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
    }
}
