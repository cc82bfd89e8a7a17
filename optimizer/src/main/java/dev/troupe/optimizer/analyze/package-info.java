/**
 * Looks up names, checks types and builds the logical plan. Read {@code Analyzer} first.
 *
 * <p>{@code Relations} hands each relation to the class for its family. There a {@code Binder} for each clause turns
 * expressions into typed ones, its {@code Resolver} finds their columns in {@code Scope}s, and a {@code PlanBuilder} puts the
 * operators that compute them on top of the input.
 */
@NullMarked
package dev.troupe.optimizer.analyze;

import org.jspecify.annotations.NullMarked;
