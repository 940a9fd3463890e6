# Rules for R8 and ProGuard. docs/platforms.md says what a game has to keep of its own.

# Treatments are annotations, saves follow generic types, and inner classes and records are told by their attributes.
-keepattributes RuntimeVisibleAnnotations,AnnotationDefault,Signature,InnerClasses,EnclosingMethod,Record

# Offstage reaches its own state and Artemis's private members by reflection, and saves and digests hold their names.
-keep class dev.offstage.core.** { *; }
-keep class com.artemis.** { *; }

# Collections and vectors are copied field by field, and tables are rehashed through their private methods.
-keepnames class it.unimi.dsi.fastutil.**, com.badlogic.gdx.utils.**, com.badlogic.gdx.math.**, org.joml.**
-keepclassmembers class it.unimi.dsi.fastutil.**, com.badlogic.gdx.utils.**, com.badlogic.gdx.math.**, org.joml.** {
    !static <fields>;
    <init>();
    boolean contains*(java.lang.Object);
    void rehash(int);
    void resize(int);
}

# Assets and native handles are known by these names.
-keepnames class com.badlogic.**
-keepclassmembers class com.badlogic.gdx.math.MathUtils { static java.util.Random random; }
-keepclassmembers class com.badlogic.gdx.physics.box2d.* { long addr; }

# Classes that only a JVM loads, and ways of making objects that Objenesis has for other runtimes.
-dontwarn dev.offstage.core.internal.platform.Jvm*
-dontwarn dev.offstage.core.internal.platform.RecordComponents
-dontwarn dev.offstage.core.internal.table.Fused*
-dontwarn dev.offstage.core.internal.tick.FieldLoopGenerator*
-dontwarn dev.offstage.core.internal.shape.AwtColorShape
-dontwarn dev.offstage.core.internal.shape.jdk.FieldSource*
-dontwarn dev.offstage.core.internal.shape.jdk.SerialHooks
-dontwarn org.objenesis.**

# ProGuard does not know that a method handle takes any arguments.
-dontwarn java.lang.invoke.MethodHandle

# fastutil-core names classes that only the whole of fastutil has, and JOML's extensions name Kotlin's.
-dontwarn it.unimi.dsi.fastutil.**
-dontwarn org.joml.**
