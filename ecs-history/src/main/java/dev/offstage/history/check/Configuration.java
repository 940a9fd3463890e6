package dev.offstage.history.check;

import java.lang.reflect.Field;

/** Writes the lines of Java that an {@link Audit} advises. */
final class Configuration {
    private Configuration() {}

    /** A call of a state model's method that takes a class and the name of a field. */
    static String call(String method, Field field) {
        String type = field.getDeclaringClass().getCanonicalName();
        return type == null
                ? "// Give " + field.getDeclaringClass().getName() + " a name, and call " + method + " for its "
                        + field.getName() + "."
                : "state." + method + "(" + type + ".class, \"" + field.getName() + "\");";
    }

    /** For a problem whose fix takes a decision. */
    static String comment(Finding finding) {
        return "// " + finding.path() + " " + finding.detail().replace('\n', ' ') + ".";
    }
}
