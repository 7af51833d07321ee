package dev.wrasse.core.picture;

import java.util.List;

/** The class ids of a crack mask. */
public final class CrackClass {
  public static final byte BACKGROUND = 0;
  public static final byte CRACK = 1;
  public static final byte OCCLUDER = 2;
  public static final List<String> NAMES = List.of("background", "crack", "occluder");

  private CrackClass() {}
}
