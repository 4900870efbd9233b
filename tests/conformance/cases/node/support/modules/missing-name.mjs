import './sibling.mjs';
import { nope } from './named-only.mjs';
