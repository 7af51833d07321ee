package dev.wrasse.core;

import java.util.concurrent.Callable;

/** A picocli command from another module, found by {@code ServiceLoader}. Returns the exit code. */
public interface Subcommand extends Callable<Integer> {}
