# Rules for R8 and ProGuard, to go with those of ecs-core.

# Systems are wired and state is copied by reflection. A preset stays only in a game that uses it, and has what it needs.
-keep class !dev.offstage.history.preset.**, dev.offstage.history.** { *; }
-keepnames class dev.offstage.history.preset.**
-keepclassmembers class dev.offstage.history.preset.** { *; }
-dontwarn dev.offstage.history.preset.**

# Kryo names classes of the JDK that Android lacks, in serializers that Offstage does not use.
-dontwarn com.esotericsoftware.**
