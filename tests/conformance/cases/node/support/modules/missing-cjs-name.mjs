import { computed } from './assigns.cjs';
