# Rules for R8 and ProGuard, to go with those of ecs-core.

# Systems are wired and state is copied by reflection. The equivalence checker is for tests, and needs jqwik.
-keep class !dev.offstage.fidelity.equivalence.**, dev.offstage.fidelity.** { *; }
-dontwarn dev.offstage.fidelity.equivalence.jqwik.**
