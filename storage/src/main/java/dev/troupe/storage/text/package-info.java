/**
 * What CSV and JSON files share: one pass decodes a file and cuts it between records, and any number of threads parse
 * the chunks. Read {@code TextFormat} first.
 */
@NullMarked
package dev.troupe.storage.text;

import org.jspecify.annotations.NullMarked;
