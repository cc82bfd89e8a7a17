package dev.troupe.storage.table;

/**
 * One version of a file. Whatever is cached about a file is keyed by this.
 *
 * @param path absolute
 * @param key the inode, or whatever else the file system tells files apart by
 */
public record FileIdentity(String path, long length, long modifiedNanos, String key) {}
