import './sibling.mjs';
import './nope.mjs';
