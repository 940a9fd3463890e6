/**
 * A model-based suite for both plugins together. It drives a tiny game through random sequences of all that a game may do
 * to its world, and after each compares it with a twin that has no history, has physics everywhere, and has simply played
 * the surviving input from the start.
 *
 * <ul>
 *   <li>{@code Meadow} is the game, and {@code Commands} are what its players do.
 *   <li>{@code Past} is the input that leads to a moment, and {@code Twin} plays it.
 *   <li>{@code Expected} says what the timeline should keep, and {@code Session} holds it beside the world under test.
 *   <li>{@code Operation} lists what can happen. To add one, add a constant there: do it to the session's world, and say
 *       what that means for {@code session.expected}. Sequences, checks and statistics take it in by themselves.
 * </ul>
 *
 * {@code fuzz/model N} runs N fresh seeds.
 */
package dev.offstage.fidelity.model;
