/** It needs nothing but java.base. */
module app {}
