package dev.wrasse.core.picture;

import java.util.List;

/** The class ids of a crack mask. */
public final class CrackClass {
  public static final byte BACKGROUND = 0;
  public static final byte CRACK = 1;
  public static final byte OCCLUDER = 2;

  /** Only in a fused mask: no view saw the wall here. */
  public static final byte UNSEEN = 3;

  /** The classes that a model gives. */
  public static final List<String> NAMES = List.of("background", "crack", "occluder");

  private CrackClass() {}
}
