package dev.troupe.storage.table;

/**
 * One version of a file. Whatever is cached about a file is keyed by this.
 *
 * @param path absolute
 * @param key the inode, the ETag, or whatever else the store tells files apart by
 */
public record FileIdentity(String path, long length, long modifiedNanos, String key) {
    /** A file that is never changed and whose name is never reused, so that a copy of it is as good. */
    public static FileIdentity immutable(String path, long length) {
        return new FileIdentity(path, length, 0, "");
    }

    public boolean isImmutable() {
        return key.isEmpty();
    }
}
