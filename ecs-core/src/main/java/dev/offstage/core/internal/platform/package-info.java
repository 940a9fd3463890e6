/**
 * What differs between a JVM and Android. Not API.
 *
 * <p>Each question is answered in two ways. The JVM's answer is in a class marked {@code @NewerApi}. The
 * <em>portable</em> one needs only Android's API 26, and never reflects on the private members of the platform's own
 * classes, which Android hides. Everything else in the libraries keeps to API 26 and to what D8 desugars.
 */
@NullMarked
package dev.offstage.core.internal.platform;

import org.jspecify.annotations.NullMarked;
