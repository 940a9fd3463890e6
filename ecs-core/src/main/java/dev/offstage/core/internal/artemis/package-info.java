/**
 * Everything that reaches past Artemis's public API. Not API.
 *
 * <p>No other package touches a private member of Artemis, and here all do so through {@code Privates}, which reports a
 * missing one as an unsupported version. {@code ArtemisHooks} swaps Artemis's free-id queue and change sets for ones
 * that report to Offstage. {@code Managers} finds the logical state in Artemis's own systems, with a class for each
 * manager that copies it out and puts it back; those leave entities outside the simulation alone. {@code ListenerGuard}
 * stands between subscriptions and their listeners during a restore.
 */
@NullMarked
package dev.offstage.core.internal.artemis;

import org.jspecify.annotations.NullMarked;
